"""Types of gun, as they are written in a heading or a cell: '12-pdr Napoleons', '4 x 3-inch rifles'."""

import re
from collections import Counter

RIFLED, SMOOTHBORE, UNSTATED = "rifled", "smoothbore", ""
_POUNDER = r"(?:pounder|pound|pdr|pr|pd|lber|lb|#)s?"
_INCH = r"""(?:inch(?:es)?|in|["”″]|'')"""
_MAKES = {
    RIFLED: r"rifle[sd]?|parr?ott?s?|ordnance|james|whitworths?|blakel[ye]y?s?|wiards?|armstrongs?|brookes?",
    SMOOTHBORE: r"smooth(?: ?bores?)?|sb|napol[eé]ons?|naps?|howitzers?|howz?|mortars?|columbiads?",
}
_CALIBRES = {
    RIFLED: rf"(?:10|14|20|30) ?{_POUNDER}|(?:2\.9|3|3\.67|3\.8|4\.5) ?{_INCH}",
    SMOOTHBORE: rf"(?:6|12|24|32) ?{_POUNDER}",
}
_CALIBRE = rf"\d+(?:\.\d+)? ?(?:{_POUNDER}|{_INCH})|m ?18\d\d"
_PLAIN = r"guns?|cannons?|pieces?|light|lt|heavy|field|mountain|siege|bronze|iron|ord|rodmans?|model|mixed|other"
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_FIGURES = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}


def _word(pattern: str) -> str:
    return rf"(?<![^\W\d])(?<![\d.](?=\d))(?:{pattern})(?![^\W\d])"


_TYPE_WORD = re.compile(_word("|".join([*_MAKES.values(), _CALIBRE, _PLAIN])))


def _spaced(text: str) -> str:
    """In lower case and figures, with single spaces: 'Six 12-pdr._guns' is '6 12 pdr guns'."""
    text = re.sub(r"[-–_]|\.(?!\d)", " ", text[:200].lower())
    return " ".join(_FIGURES.get(each, each) for each in text.split())


def sort_of_gun(text: str) -> str:
    """Rifled or smoothbore, by the make or failing that by the calibre; otherwise UNSTATED."""
    text = _spaced(text)
    found = (sort for words in (_MAKES, _CALIBRES) for sort in words if re.search(_word(words[sort]), text))
    return next(found, UNSTATED)


def sort_headed(heading: str) -> str:
    """The sort of gun that a column counts, if its heading names a type of gun and nothing else."""
    rest = _TYPE_WORD.sub("", re.sub(r"^(number|no|#)( of)? ", "", _spaced(heading)))
    return UNSTATED if re.search(r"\w", rest) else sort_of_gun(heading)


def _numbered(item: str) -> tuple[int, str] | None:
    """The number and sort of one type of gun. The number is the one that is not a calibre."""
    rest = _TYPE_WORD.sub(" ", re.sub(r"(?<=\d)x|x(?=\d)", " x ", item))
    if rest.split() != item.split() and not re.search(r"\b(sec|batt|bt|stand|men)", rest):
        # Beside a word for a gun, other words do no harm: '4 Dahlgren boat howitzers'.
        rest = re.sub(r"(?<!\w)[^\W\d]+", "", rest)
    number = re.fullmatch(r"[ x×*:=()]*(\d{1,3})[ x×*:=()]*", rest)
    return (int(number[1]), sort_of_gun(item.replace("x", " "))) if number else None


def guns_in(text: str) -> Counter[str] | None:
    """The guns of each sort in '4 Napoleons, 2 x 10-pdr Parrott' or '6 guns (4 rifled)'; None for anything else."""
    text = _spaced(text)
    if not _TYPE_WORD.search(text.replace("x", " ")):
        return None
    whole = re.fullmatch(r"(\d{1,3})(?: guns| pieces)? ?(?:[(:]|(?:, ?)?of which)(.*\d.*)", text)
    listing = whole[2] if whole else text
    guns: Counter[str] = Counter()
    for item in filter(str.strip, re.split(r"[,;+&/]|\band\b", listing)):
        # With nothing between them, each type starts at its number: '4 Napoleons 2 Parrotts'.
        for part in [item] if _numbered(item) else re.split(r"(?<=[a-wyz)]) (?=\d)", item.strip()):
            if not (found := _numbered(part)):
                return None
            guns[found[1]] += found[0]
    if whole:
        guns[SMOOTHBORE if {*guns} == {RIFLED} else UNSTATED] += int(whole[1]) - guns.total()
    return guns if min(guns.values(), default=-1) >= 0 else None
