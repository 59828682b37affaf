"""The canvas and the tabs beside it. Each is a pure function from an outcome to blocks."""
