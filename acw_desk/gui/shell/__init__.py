"""The main window round the workspaces: its menus, start page, status bar and help."""
