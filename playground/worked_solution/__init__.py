"""A problem and its solution, worked as on a blackboard: Markdown with LaTeX."""
