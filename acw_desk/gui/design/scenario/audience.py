"""The control that says who may know a text or an entry of the schedule."""

from acw_desk.gui.design.scenario.form import BoundForm
from acw_desk.gui.design.scenario.link import Link
from acw_desk.model.audience import Passage
from acw_desk.model.schedule import TurnNote

_AUDIENCES = {
    "both": "Both sides",
    "union": "Union only",
    "confederate": "Confederates only",
    "umpire": "Umpire only",
}
_TROOP_AUDIENCES = {"own-side": "Its own side only", "both": "Both sides"}


def add_audience(form: BoundForm, noun: str, link: Link, of_troops: bool = False) -> None:
    form.row("Known to", form.choice(f"{noun} known to", link, _TROOP_AUDIENCES if of_troops else _AUDIENCES))


def words_of(item: Passage | TurnNote) -> str:
    """Its line in a list, which shows whether it is a secret."""
    return item.text if item.known_to == "both" else f"({_AUDIENCES[item.known_to]}) {item.text}"
