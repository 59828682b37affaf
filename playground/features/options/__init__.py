"""The Options menu, and presenting."""
