"""On to Richmond's words, counters and options."""

from acw_desk.engine.declaration import ChoiceTrait, Declaration, Formation, Marker, OptionalRule, StandsTrait
from acw_desk.engine.dice import D10_FROM_ZERO
from acw_desk.model.base import Arm
from acw_desk.model.table import StandSize

D10 = D10_FROM_ZERO
BRIGADES: tuple[Arm, ...] = ("infantry", "cavalry")
GRADES = ("elite", "veteran", "regular", "green")
RATINGS = ("exceptional", "firebrand", "aggressive", "cautious", "poltroon")
WEAPONS = ("rifle", "carbine", "breech-carbine", "breechloader", "repeater")
OBSTACLES = ("woods", "slope", "ford")

LINE = "line"
REINFORCED_LINE = "reinforced-line"
ATTACK_COLUMN = "attack-column"
MARCH_COLUMN = "march-column"
UNLIMBERED = "unlimbered"
LIMBERED = "limbered"

MORALE = "morale"
MINOR = "minor"
ODD_KILL = "odd-kill"

DECLARATION = Declaration(
    name="richmond",
    title="On to Richmond",
    credit="On to Richmond is by Paul Koch, in The Courier III-5 (1982).",
    caveat="The published charts were not to be had. Figures marked † are our reconstruction; "
    "those marked ‡ are reported by later articles, playsheets or reviews.",
    die=D10,
    strength_word="stand",
    men_per_stand=300,
    guns_per_stand=8,
    stand_sizes={
        "infantry": StandSize(front=2, depth=1),
        "cavalry": StandSize(front=2, depth=1),
        "artillery": StandSize(front=2.5, depth=2),
    },
    grades=GRADES,
    graded_arms=BRIGADES,
    ratings=RATINGS,
    formations=(
        Formation(LINE, BRIGADES, "rank"),
        Formation(REINFORCED_LINE, BRIGADES, "two-lines", gap=2),
        Formation(ATTACK_COLUMN, BRIGADES, "block"),
        Formation(MARCH_COLUMN, BRIGADES, "file", marching=True),
        Formation(UNLIMBERED, ("artillery",), "rank"),
        Formation(LIMBERED, ("artillery",), "file", marching=True),
    ),
    markers=(
        Marker(MORALE, "morale marker", "burst"),
        Marker(MINOR, "minor marker", "ring"),
        Marker(ODD_KILL, "odd kill", "cross"),
    ),
    traits=(
        ChoiceTrait("weapon", "Weapon", BRIGADES, WEAPONS),
        StandsTrait("rifled", "rifled", ("artillery",), "R", "S", "smoothbore"),
    ),
    goings=("clear", *OBSTACLES, "impassable"),
    options=(
        OptionalRule("O1", "Building works", "A unit that stands idle may dig at the end of the turn."),
        OptionalRule("O2", "Easy descents", "No terrain roll going downhill (Bob Sarber)."),
        OptionalRule("O3", "Minor markers", "Disorder from movement gives milder morale results (Bob Sarber)."),
        OptionalRule("O4", "Guns against woods", "Guns fire into woods only within 10 inches (Bob Sarber)."),
        OptionalRule("O5", "Artillery morale", "Guns take markers and test as Confederate veterans."),
        OptionalRule("O6", "Initiative", "Each division commander rolls before his brigades may move."),
        OptionalRule("O7", "Strict interpenetration", "Passing through a friend disorders both units."),
        OptionalRule("O8", "Refused flanks", "Refusing a flank or bending a line costs a formation change."),
        OptionalRule("O9", "Bracing needs a halt", "Only a unit that stood still, or is charged, may brace."),
        OptionalRule("O10", "Range roll in the same woods", "Only when both units are in one wood.", default=True),
        OptionalRule("O11", "No new corps commanders", "A fallen corps commander's passes go with him."),
    ),
    counts={"volleys": "Volleys fired", "doubletimes": "Doubletimes made", "digging": "Turns spent digging"},
)
