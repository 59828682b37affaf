"""The browser's scripts and styles. They need no build step."""
