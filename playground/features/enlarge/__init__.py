"""Enlarge: the open view takes the screen, and the canvas stays as an inset."""
