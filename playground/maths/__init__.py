"""The mathematics. It knows nothing of scenes, files, figures or the page."""
