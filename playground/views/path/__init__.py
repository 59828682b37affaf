"""The Path tab."""
