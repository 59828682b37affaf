"""The programs that show a playground."""
