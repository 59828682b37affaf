"""The commands that need no page."""

from playground.command.fit import run_fit

__all__ = ["run_fit"]
