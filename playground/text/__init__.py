"""How things are written: numbers, notation, LaTeX, markup and translations."""
