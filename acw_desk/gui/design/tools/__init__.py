"""The tools that change the map. A gesture previews in an overlay, and edits once."""
