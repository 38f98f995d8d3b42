"""The picture of the ground alone."""

from acw_desk.ground.terrain import Ground
from acw_desk.render.picture import Picture
from acw_desk.render.sheets.subject import PrintSubject


def terrain_only(subject: PrintSubject) -> Picture:
    ground, schedule = subject.picture.ground, subject.scenario.schedule
    if schedule.entries:
        ground = Ground(ground.scenario.but(schedule=schedule.but(entries=(), arrivals=())), ground.features)
    return Picture(ground, (), ())
