"""Files of house rules, and the user's own shelf of them."""

import contextlib
import hashlib
import re
from pathlib import Path

from acw_desk import paths
from acw_desk.engine.rule_data.house_rules import faults_of
from acw_desk.model.base import BadInput
from acw_desk.model.house_rules import HouseRules
from acw_desk.rules import declaration_of
from acw_desk.storage.atomic import reason, write_whole
from acw_desk.storage.formats import HOUSE_RULES, to_bytes, validated
from acw_desk.storage.jsontext import read_json

RULES_SUFFIX = ".acwrules"


def open_rules(path: Path) -> HouseRules:
    """The house rules in a file. A set with faulty figures opens, to be put right, but cannot be used until then."""
    try:
        data = read_json(path)
        if not isinstance(data, dict) or data.get("format") != HOUSE_RULES.name:
            raise BadInput(f'it is not a set of house rules: its "format" is not {HOUSE_RULES.name}')
        house = validated(HouseRules, HOUSE_RULES.upgraded(data))
        faults_of(house, declaration_of(house.rules))
    except BadInput as fault:
        raise BadInput(f"Cannot open {path}: {str(fault).removesuffix('.')}.") from fault
    return house


def save_rules(house: HouseRules, path: Path) -> None:
    if path.suffix.lower() != RULES_SUFFIX:
        raise BadInput(f"Nothing was written to {path.name}: house rules are saved as a {RULES_SUFFIX} file.")
    write_whole(path, to_bytes(house))


def _shelf(rules: str) -> Path:
    return paths.user_folder() / "house-rules" / rules


def _place_of(house: HouseRules) -> Path:
    """A set's file on the shelf. Names that differ only in what a file's name cannot hold get a file each."""
    words, digest = re.sub(r"\W+", "-", house.name)[:40], hashlib.sha256(house.name.encode()).hexdigest()[:8]
    return _shelf(house.rules) / f"{words}-{digest}{RULES_SUFFIX}"


def my_sets(rules: str) -> list[HouseRules]:
    """The user's sets for some rules, in order of name. A file that will not open is left where it is."""
    found = []
    for path in _shelf(rules).glob(f"*{RULES_SUFFIX}"):
        with contextlib.suppress(BadInput):
            found.append(open_rules(path))
    return sorted((each for each in found if each.rules == rules), key=lambda each: each.name.casefold())


def keep(house: HouseRules) -> None:
    """Put a set on the user's shelf, in place of any of the same name."""
    try:
        _shelf(house.rules).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write to {_shelf(house.rules)}: {reason(error)}.") from error
    save_rules(house, _place_of(house))


def forget(house: HouseRules) -> None:
    try:
        _place_of(house).unlink()
    except OSError as error:
        raise BadInput(f"Cannot remove {_place_of(house)}: {reason(error)}.") from error
