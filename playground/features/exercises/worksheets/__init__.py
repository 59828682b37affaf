"""Printable pages: a question with its figure, and its worked solution, as HTML or LaTeX."""
