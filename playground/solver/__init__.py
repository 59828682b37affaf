"""What makes the mathematics exact and fast. Start reading at `fit.py`."""
