"""What the user has made: the model, its edits and history, presets, files and its outcome."""
