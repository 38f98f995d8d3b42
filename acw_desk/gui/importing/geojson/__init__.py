"""File › Import › GeoJSON terrain."""

from acw_desk.gui.importing.geojson.dialog import Dialog

__all__ = ["Dialog"]
