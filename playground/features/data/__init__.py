"""The Data menu: presets, files, pasted text and the point editor."""
