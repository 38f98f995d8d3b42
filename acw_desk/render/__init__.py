"""Painters and page layout for the screen, PNG, SVG and PDF. No widgets."""
