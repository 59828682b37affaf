"""The commands that need no page."""
