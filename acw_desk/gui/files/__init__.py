"""The open document, and opening, saving and recovering it."""
