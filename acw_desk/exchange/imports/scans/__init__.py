"""A picture of a map, with a world file that says where it lies, as the underlay to trace from."""

from pathlib import Path

from acw_desk.exchange.imports.job import Imported, ImportOptions, Progress
from acw_desk.exchange.imports.scans.georeference import world_file_of
from acw_desk.model.scenario import Scenario

__all__ = ["imported", "world_file_of"]


def imported(path: Path, scenario: Scenario, options: ImportOptions, progress: Progress) -> Imported:
    # Asking whether a picture has a world file needs no Qt.
    from acw_desk.exchange.imports.scans.registration import laid, read
    from acw_desk.render.headless import ensure_application

    ensure_application()
    return laid(read(path, progress), scenario, options, progress)
