"""The canvas, with its layers, legend and status line."""
