"""The Multipliers tab."""
