"""Reading a number as a person of any country types it."""

import re

from acw_desk.model.base import BadInput

_DECIMAL = re.compile(r"(?=.*[0-9])(?P<units>[0-9]*)(?:[.,](?P<fraction>[0-9]*))?")
_GROUPED = re.compile(
    r"(?P<units>[1-9][0-9]{0,2}(?P<mark>[.,\s'’])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:(?!(?P=mark))[.,](?P<fraction>[0-9]*))?"
)


def readings(text: str) -> list[float]:
    """Every number that the text could mean, smallest first: one for 47,5 or 1.200,5, and two for 1,200."""
    text = text.strip().replace("−", "-")
    sign, digits = (text[0], text[1:]) if text.startswith(("-", "+")) else ("", text)
    matches = filter(None, (form.fullmatch(digits) for form in (_DECIMAL, _GROUPED)))
    return [float(f"{sign}0{re.sub('[^0-9]', '', each['units'])}.{each['fraction'] or ''}") for each in matches]


def read_number(name: str, given: object, low: float, high: float, whole: bool = False) -> float:
    """The number in a field called `name`. A comma and a point are both decimal marks.

    Before exactly three digits, either may instead set off thousands. In a whole number it does. In any other it
    is a decimal mark if the thousands would be out of range, and otherwise the number is refused as unclear.
    """
    is_number = isinstance(given, int | float) and not isinstance(given, bool)
    numbers = [float(str(given))] if is_number else readings(str(given).strip().rstrip('"″'))
    if not numbers or (whole and not numbers[-1].is_integer()):
        raise BadInput(f"{name} must be a {'whole ' if whole else ''}number, not '{given}'.")
    number = numbers[-1] if whole else numbers[0]
    if number != numbers[-1] and low <= numbers[-1] <= high:
        decimal = f"{number:g}" if numbers[-1] % 10 == 0 else f"{number:.4f}"
        raise BadInput(f"{name} is unclear: '{given}' can be read two ways. Type {numbers[-1]:.0f} or {decimal}.")
    if not low <= number <= high:
        raise BadInput(f"{name} must be from {low:.10g} to {high:.10g}, not {number:.10g}.")
    return number
