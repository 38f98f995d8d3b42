"""The theme, and the widgets and dialogs that every part of the window uses."""
