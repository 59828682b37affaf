"""Exercises to do by hand, and printable worksheets."""
