"""Points as an exercise, a formula or a program prints them, rather than in a table.

`notation` makes the text plain. `code` finds arrays with names, `points` finds points in brackets,
and `labels` finds what gives their classes, in the words that `class_names` knows.
"""
