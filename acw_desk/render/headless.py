"""Painting without a display."""

from PySide6.QtGui import QGuiApplication


def ensure_application() -> None:
    """Fonts need an application. The argument outranks whatever platform the environment names."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["acw-desk", "-platform", "offscreen"])
