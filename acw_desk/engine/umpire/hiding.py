"""The umpire's say on what each side has seen."""

from acw_desk.engine.fog.sighting import seen_in
from acw_desk.engine.history.events import SightingChanged
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import Sighting
from acw_desk.model.base import enemy_of


async def reveal_or_hide(play: Play) -> None:
    seen = seen_in(play).units
    units = [
        Option(each.id, each.name, f"{each.side.title()}, {'seen' if each.id in seen else 'hidden'}", unit=each.id)
        for each in play.state.units.values()
    ]
    unit = play.unit(await play.choose("sighting", "Which unit is revealed or hidden?", units))
    enemy = f"the {enemy_of(unit.side).title()} side"
    rulings = [Option("revealed", "Reveal it", "until you hide it"), Option("hidden", "Hide it", "until it fights")]
    if unit.id in seen:
        rulings.reverse()
    if play.on_map:
        rulings.append(Option("sight", "Leave it to the map", "seen while it is in sight"))
    ruling = await play.choose(f"sighting/{unit.id}", f"What does {enemy} know of {unit.name}?", rulings)
    sighting, words = {
        "revealed": (Sighting(by="revealed"), f"reveals {unit.name} to {enemy}"),
        "hidden": (Sighting(by="hidden"), f"hides {unit.name} from {enemy}"),
        "sight": (None, f"leaves it to the map whether {enemy} sees {unit.name}"),
    }[ruling]
    play.emit(SightingChanged(id=unit.id, sighting=sighting))
    play.note_ruling(f"The umpire {words}.", unit)
