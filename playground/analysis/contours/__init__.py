"""The level curves of y(x), traced for drawing."""
