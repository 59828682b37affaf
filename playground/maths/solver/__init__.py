"""Solves the SVM dual and checks the answer. Start reading at `fit.py`."""
