"""From text as it is printed to a parse tree."""
