"""The Action dock: the current question, never a modal dialog."""
