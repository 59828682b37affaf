"""A problem and its solution, written out step by step as Markdown with LaTeX."""
