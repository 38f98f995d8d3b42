"""Terrain from GeoJSON, in longitude and latitude or in table inches."""

from pathlib import Path

from acw_desk.exchange.imports.geojson.converting import converted
from acw_desk.exchange.imports.geojson.reading import read
from acw_desk.exchange.imports.job import Imported, ImportOptions, Progress
from acw_desk.model.scenario import Scenario


def imported(path: Path, scenario: Scenario, options: ImportOptions, progress: Progress) -> Imported:
    source = read(path, lambda share: progress(share / 2))
    return converted(source, scenario, options, lambda share: progress((1 + share) / 2))
