"""From a parse tree to terms: what each name, product and list stands for."""
