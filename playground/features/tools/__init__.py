"""The toolbar above the canvas."""
