"""Labelled rows of cards, drawn as text for a prompt or as SVG for a notebook."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from tenphases.engine.cards import Card, format_cards

_INKS = {"R": "#c62828", "B": "#1565c0", "G": "#1b7a35", "Y": "#946200", "W": "#222", "S": "#222"}
_MARGIN, _LETTER, _LINE = 14, 8.5, 24
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 38, 50, 4


class Row(NamedTuple):
    label: str
    cards: Sequence[Card] = ()


def as_text(rows: Sequence[Row]) -> str:
    width = _label_width(rows)
    return "\n".join(f"{label:{width}}{format_cards(cards)}".rstrip() for label, cards in rows)


def as_svg(rows: Sequence[Row]) -> str:
    shapes, top, right = [], _MARGIN, 0.0
    left = _MARGIN + _LETTER * _label_width(rows)
    for label, cards in rows:
        height = _CARD_HEIGHT + _GAP if cards else _LINE
        # A browser would run plain spaces together, and the columns with them.
        words = escape(label).replace(" ", "\N{NO-BREAK SPACE}")
        shapes.append(f'<text x="{_MARGIN}" y="{top + height / 2 + 3}" fill="#fff">{words}</text>')
        edges = [left + place * (_CARD_WIDTH + _GAP) for place in range(len(cards) + 1)]
        shapes += [_card(card, x, top) for card, x in zip(cards, edges, strict=False)]
        top, right = top + height, max(right, edges[-1], _MARGIN + _LETTER * len(label))
    width, height = round(right + _MARGIN), top + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="14">'
        f'<rect width="100%" height="100%" rx="10" fill="#0e5544"/>{"".join(shapes)}</svg>'
    )


def _label_width(rows: Sequence[Row]) -> int:
    """Return the column in which the cards of every row begin."""
    return max((len(label) + 2 for label, cards in rows if cards), default=0)


def _card(card: Card, x: float, y: float) -> str:
    ink = _INKS[card.text[0]]
    return (
        f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5" fill="{ink}" '
        f'stroke="#fff" stroke-width="2"/><text x="{x + _CARD_WIDTH / 2}" y="{y + 30}" fill="#fff" '
        f'font-size="16" font-weight="bold" text-anchor="middle">{card}</text>'
    )
