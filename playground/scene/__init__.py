"""What the user has made: the model, its edits, presets, files and its outcome."""
