"""What a row's name says of it: that it is a total, or a command, and who leads that."""

import re
from collections.abc import Set
from typing import Literal

from acw_desk.exchange.imports.rosters.words import ARM_WORDS, GRADE_WORDS, LEVEL_WORDS, SIDE_WORDS, side_in, words_in

_TOTAL = (
    r"(?:grand ?|sub[- ]?|g\. ?)?(?:totals?|totale|totaal|tot|ttl)|aggregates?|agg|sums?|in all|all told|altogether"
    r"|overall|\u03a3|∑|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|razem|suma|celkem|итого|всего"
)
_COMMON_WORDS = (ARM_WORDS, LEVEL_WORDS, SIDE_WORDS)
_SURNAMES = ("overall", "present", "agg", "tot", "sum", "suma", "strength")
_STRENGTH = r"strengths?|effectives?|present(?: for duty)?|pfd|engaged|headcount|manpower"
_BODIES = r"(?:brigade|bde|division|div|regiment|regt|battalion|unit)s|batteries"
_HINTS = rf"all|both|whole|entire|combined|together|men|\d+ (?:{_BODIES})"
_FILLER = re.compile(
    rf"{_BODIES}|regiment|regt|battalion|army|armies|command|forces?|side|sides|troops|men|stands|points|arms"
    r"|of|for|the|in|and|all|both|whole|entire|combined|full|grand|above|number|s|\d+(st|nd|rd|th|d)?|[ivx]+"
    r"|first|second|third|fourth|fifth|sixth|two|three|four|five|six"
)
_UNIT_NOUN = r"brigade|bde|regiment|regt|battalion|bn|battery|bty|legion|rifles|guards?|volunteers|zouaves|rangers"
_RANK = (
    r"(?:(?:bvt|brig(?:adier)?|maj(?:or)?|lt|lieut(?:enant)?)\W*)*(?:gen(?:era)?l?|col(?:onel)?)"
    r"|maj(?:or)?|capt(?:ain)?|[bm]g|ltg"
)
_LEADER = re.compile(
    rf"(?P<name>.*?\w\.?)(?: ?[(\[,:;–—/] ?| - | )(?:(?:under|commanded by|led by|commander:?) (?P<plain>.+?)"
    rf"|(?P<ranked>(?:{_RANK})\b.+?))(?:,? (?:commanding|co?mdg\.?))?[)\]]?",
    re.IGNORECASE,
)


def _has(pattern: str, text: str) -> bool:
    """Whether a text has such a word. One with an apostrophe after it is somebody's name."""
    return bool(re.search(rf"(?<!\w)(?:{pattern})(?![\w'’])", text.replace("_", " "), re.IGNORECASE))


def _unbracketed(name: str) -> str:
    return re.sub(r"[(\[].*", "", name).strip() or name


def _without_figures(name: str) -> str:
    figure = rf"\d[\d,. ]* ?(?:men|guns|stands|{_BODIES})"
    return re.sub(rf" ?[(\[]{figure}[)\]]| ?[,;:–-] ?{figure}", "", name, flags=re.IGNORECASE)


def without_total(name: str) -> str:
    """'First Division' from 'First Division total', 'Total, First Division' or 'First Division (2,700 men)'."""
    name = _without_figures(name)
    bare = re.sub(rf"(?<!\w)(?:{_TOTAL}|{_STRENGTH})(?![\w'’])( (of|for)\b)?", "", name, flags=re.IGNORECASE)
    return bare.replace("()", "").strip(" :,-–—")


def total_named(name: str, commands: Set[str]) -> Literal["surely", "likely", "perhaps", ""]:
    """How much a name is like a total's. `commands` has the words in the names of the file's commands.

    'Division strength' surely is one, 'Smith total' likely and 'Combined Cavalry' perhaps. 'Total War Brigade' is not.
    """
    if not _has(f"{_TOTAL}|{_STRENGTH}", name):
        return "perhaps" if _has(_HINTS, name) else ""
    known = (commands, *_COMMON_WORDS)
    rest = words_in(without_total(_unbracketed(name)))
    plain = bool(side_in(" ".join(rest))) or all(
        _FILLER.fullmatch(word) or any(word in words for words in known) for word in rest
    )
    if _has(rf"(?:{_UNIT_NOUN})\.?$", _unbracketed(name)):
        return "likely" if plain or _has(rf"^(?:{_TOTAL})\W*(?:[:,–-]|for|of) ?\w+\S*", name) else ""
    return "surely" if plain and name.lower() not in _SURNAMES else "likely"


def level_named(name: str) -> str:
    """'side', 'corps', 'division' or 'brigade', where the name is a command's. '1st Division Artillery' is not."""
    if side_in(name) and len(name) > 2:
        return "side"
    words = words_in(re.split(r"[(\[,:]| [-–—] ", name)[0])
    place = max((place for place, word in enumerate(words) if word in LEVEL_WORDS), default=None)
    if place is None or len(name) >= 60 or "afrique" in words:
        return ""
    if LEVEL_WORDS[words[place]] == "reserve":
        return "division" if place == len(words) - 1 or words[-1] in ARM_WORDS else ""
    part = len(words) == 1 or any(word in ARM_WORDS for word in words[place + 1 :] if len(word) > 1)
    return "" if part or _has(f"{_UNIT_NOUN}|escort|hq", " ".join(words[place + 1 :])) else LEVEL_WORDS[words[place]]


def is_officer(text: str) -> bool:
    return _has(rf"^(?:{_RANK})(?=\W+\w)", text)


def surname_after(name: str) -> str:
    """'Adams' from 'First Division (Adams)' or 'First Division - Adams', but not from 'First Division (Cavalry)'."""
    found = re.search(r"(?:\(|: | [-–—] )((?:[A-Z][^\s\d()]* ?){1,3})\)?$", name)
    words = {*words_in(found[1])} if found else set()
    other = any(len(word) > 1 and word in known for word in words for known in (*_COMMON_WORDS, GRADE_WORDS))
    return found[1].removesuffix("'s") if found and not other else ""


def name_and_commander(text: str) -> tuple[str, str]:
    """The two parts of 'First Division (Brig. Gen. Adams)'. Any other text is all name."""
    found = _LEADER.fullmatch(_without_figures(text)) if len(text) < 200 else None
    if found and level_named(found["name"]):
        return found["name"], found["plain"] or found["ranked"]
    return text, ""
