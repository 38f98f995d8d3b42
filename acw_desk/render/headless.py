"""Painting without a display."""

from PySide6.QtGui import QGuiApplication


def ensure_application() -> None:
    """Start the application that fonts need, if there is none: offscreen, whatever the environment names."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["acw-desk", "-platform", "offscreen"])
