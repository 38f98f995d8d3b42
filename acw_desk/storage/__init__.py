"""Our own files, their versions, and recovery after a crash."""
