"""The toolkit that views and features are written in: blocks, tabs and canvas layers."""
