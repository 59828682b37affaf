"""The linear algebra of the solver: the Gram matrix, its cache and its factorisations."""
