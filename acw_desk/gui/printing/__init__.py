"""The Print workspace."""
