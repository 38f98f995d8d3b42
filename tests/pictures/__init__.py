"""The manual's pictures, taken by driving the real window. Each module has a `take(folder)`."""

from acw_desk import paths

IMAGES = paths.MANUAL / "images"
