"""Judges somebody else's answer: whether it is optimal, what fails, and the likely mistake.

λ need not be unique, so the verdict never comes from comparing it with ours. `by_program` judges a
solver's output and `by_hand` an answer worked on paper.
"""
