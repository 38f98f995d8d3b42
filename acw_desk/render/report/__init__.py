"""The battle report: what it says, its maps and charts, and its pages."""
