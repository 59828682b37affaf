"""Writing a lesson on the page."""
