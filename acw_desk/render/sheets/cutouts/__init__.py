"""The sheets that are cut up."""

from acw_desk.render.sheets.cutouts import cards, labels, tokens
from acw_desk.render.sheets.page import Sheet

SHEETS: dict[str, Sheet] = {
    "cards": Sheet(cards.TITLE, cards.card_sheets),
    "labels": Sheet(labels.TITLE, labels.label_sheets),
    "counters": Sheet(tokens.TITLE, tokens.counter_sheets, usual=False),
}
