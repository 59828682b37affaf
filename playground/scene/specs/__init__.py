"""The kernels, parameters and margins that a scene can name, declared as data."""
