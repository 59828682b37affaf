"""One visitor's state, the commands that change it, and the frames that show it."""
