"""The Table page: size, grid, sight and basing."""

from acw_desk.editing.table import ANCHORS
from acw_desk.gui.design.scenario.form import Form
from acw_desk.gui.design.scenario.link import local, whole
from acw_desk.gui.design.scenario.table_form import add_grid, add_scale_and_rules, add_size
from acw_desk.model.base import ARMS


def fill(page: Form) -> None:
    scenario = whole(page.editor)
    anchor = local((0, 0), page.redraw)
    page.add(page.choice("Resize from", anchor, {at: f"The {name} stays put" for name, at in ANCHORS.items()}))
    add_size(page, anchor.read)
    add_scale_and_rules(page)
    add_grid(page)

    page.heading("Sight")
    page.add(page.number("Eye height", scenario["sight.eye_height"], 0, 100, " levels", places=2))
    page.add(page.number("Screen height", scenario["sight.screen_height"], 0, 100, " levels", places=2))
    page.add(page.length("Seen into woods", scenario["sight.screen_depth"]))

    page.heading("Stands, front by depth")
    for arm in ARMS:
        stand = scenario["basing.stands"].key(arm, page.editor.rules.declared.stand_sizes[arm])
        page.row(arm.title(), *(page.length(f"{arm.title()} {way}", stand[way], 0.1) for way in ("front", "depth")))
    multiplier = page.number("Distance multiplier", scenario["basing.distance_multiplier"], 0.01, 100, places=2)
    page.row("All distances ×", multiplier)
