"""The commands that need no page."""

from playground.cli.fit import run_fit

__all__ = ["run_fit"]
