"""ACW Desk. The command line and the file formats are public; every Python name here is internal."""
