"""What is derived from a solution: validation, the path in C, fractions and projections."""
