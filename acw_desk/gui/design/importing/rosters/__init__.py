"""Importing an order of battle, from a file or the clipboard."""
