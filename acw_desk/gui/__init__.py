"""The window: a shell round the Design, Play and Print workspaces, and the map canvas that they share."""
