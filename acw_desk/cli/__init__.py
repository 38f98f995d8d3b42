"""The acw-desk command."""
