"""The Share menu: links, files, scripts and pictures."""
