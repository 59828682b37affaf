"""The functions that `playground` exports for scripts and notebooks."""
