"""Printable sheets: each scene as a question, and after all the questions each one's working."""

from playground.features.exercises.worksheets.as_html import html_sheet
from playground.features.exercises.worksheets.as_latex import latex_sheet

__all__ = ["html_sheet", "latex_sheet"]
