"""The dialogs that import other programs' files. Each sort has a module with a `Dialog`."""
