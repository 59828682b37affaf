"""The Solution tab."""
