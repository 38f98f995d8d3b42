"""Elevation files and height maps, as contours."""

from pathlib import Path

from acw_desk.engine.procedures.fields import Number
from acw_desk.exchange.imports.elevation.converting import USUAL_GREYS, HillOptions, converted, surveyed
from acw_desk.exchange.imports.elevation.placing import first_placing
from acw_desk.exchange.imports.elevation.raster import Raster
from acw_desk.exchange.imports.elevation.reading import read_elevation
from acw_desk.exchange.imports.heights import FEET_IN
from acw_desk.exchange.imports.job import Imported, ImportOptions, Progress, framed
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario


def imported(path: Path, scenario: Scenario, wishes: ImportOptions, progress: Progress) -> Imported:
    raster, scenario = read_elevation(path, progress), framed(scenario, wishes)
    placing, notes = first_placing(raster, scenario, wishes)
    choices = HillOptions(
        cuts=wishes.contours or None,
        unit=wishes.height_unit,
        greys=_greys(raster, wishes, notes),
        whole_cells=_whole_cells(scenario, wishes),
        takes_scale=wishes.fresh and not wishes.yards_per_inch,
    )
    result = converted(surveyed(raster, placing, progress), scenario, choices, progress)
    return Imported(result.scenario, result.summary, (*notes, *result.skipped))


def _said(wishes: ImportOptions) -> dict[str, str]:
    said = {name.lower(): meaning.lower() for name, meaning in wishes.mapping.items()}
    if unknown := said.keys() - {"black", "white", "hills"}:
        raise BadInput(f"--map takes black, white or hills for elevation, not '{min(unknown)}'")
    return said


def _greys(raster: Raster, wishes: ImportOptions, notes: list[str]) -> tuple[float, float] | None:
    said, unit = _said(wishes), wishes.height_unit or "feet"
    ends = [
        Number(name, f"the height of {name}", low=-40_000, high=100_000, whole=False).read(said[name])
        for name in ("black", "white")
        if name in said
    ]
    if ends and not raster.white:
        notes.append("It holds heights, not greys, so those given for black and white were ignored.")
    if not raster.white:
        return None
    if len(ends) == 1:
        raise BadInput("both ends are needed, as in --map black=400 --map white=800")
    if not ends:
        # Levels above any 8-bit grey can only mean the picture's own numbers.
        ends = [0, raster.white if max(wishes.contours, default=0) > USUAL_GREYS[1] else USUAL_GREYS[1]]
        notes.append(f"Black was taken for 0 {unit} and white for {ends[1]:g}; --map black=… --map white=… sets them.")
    return ends[0] * FEET_IN[unit], ends[1] * FEET_IN[unit]


def _whole_cells(scenario: Scenario, wishes: ImportOptions) -> bool:
    hills = _said(wishes).get("hills")
    if hills not in (None, "cells", "smooth"):
        raise BadInput(f"hills may be cells or smooth, not '{hills}'")
    if hills == "cells" and not scenario.grid:
        raise BadInput("whole cells need a scenario with a grid; name one with --into")
    return hills == "cells" if hills else bool(scenario.grid and scenario.grid.governs_movement)
