"""The Try panel, where a student attempts the problem."""
