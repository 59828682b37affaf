"""Points as an exercise, a formula or a program prints them, rather than in a table.

`notation` makes the text plain, with help from `arithmetic`, and `unbracketed` adds any missing
brackets. `code` finds arrays with names, and `points` finds points in brackets. `labels` finds what
gives their classes, in the words that `class_names` knows. `reading` runs these steps in order.
"""
