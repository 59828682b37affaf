"""The lesson file format."""
