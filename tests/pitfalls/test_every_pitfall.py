"""Faults that users report in similar programs. Each has a test, marked with its name, that it cannot happen here."""

import re
from pathlib import Path

PITFALLS = {
    "hex names": "Labels round-trip in every scheme, past column 26; the status bar, log and PDF agree",
    "range within a hex": "Any points in two cells give the same cell distance",
    "pasted hexes": "A seven-hex hill copied between odd and even rows keeps its shape",
    "hex edges": "In all six directions, woods on both sides of a line block it, and on one side do not",
    "seams": "No sight leaks at seams; a self-crossing outline is repaired",
    "mutual sight": "Sight is mutual for any two points",
    "profile": "The profile picture and the verdict come from one result",
    "move costs": "One leg or ten cost the same, and the cost shown is the cost searched",
    "rotation": "Eight 45-degree turns return exactly; a group wheels about a front corner in one undo step",
    "undo": "State and deck are identical after any do and undo; games in a row have one card per command",
    "autosaves": "Several generations are kept and offered",
    "ways out": "Every way out is safe; a game never touches its scenario; bundled scenarios are never overwritten",
    "rename or full disk": "The old file stays whole, the work stays unsaved, and one can retry or save elsewhere",
    "damaged file": "An empty, cut-off or newer file gets a clear message and an offer of the backup",
    "awkward names": "Non-Latin folders and titles with markup work everywhere, and stay plain text",
    "large scans": "A scan of 9,000 × 9,000 loads, scaled down if need be",
    "scaled screens": "The grab point stays under the pointer at 125% and 150%",
    "trackpads": "A trackpad pans and pinches; a wheel zooms at the pointer",
    "print scale": "Two inches are 144 points on A4 and Letter; tiles cover the map with overlap and cut marks",
    "typed dice": "Every roll can be typed, straight away",
}


def test_every_pitfall_has_a_marked_test_and_every_mark_is_a_pitfall():
    texts = (path.read_text(encoding="utf-8") for path in Path(__file__).parents[1].rglob("test_*.py"))
    marked = {name for text in texts for name in re.findall(r'^@pytest\.mark\.pitfall\("(.+)"\)$', text, re.MULTILINE)}
    assert marked == PITFALLS.keys()
