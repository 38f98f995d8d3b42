"""The dialogs that import other programs' files."""
