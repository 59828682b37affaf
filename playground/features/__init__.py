"""What the page offers besides the canvas and the views. Each folder is one feature."""
