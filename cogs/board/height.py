"""How tall a message is on a phone, in px. It is an estimate, from the widths of letters.

The figures are those of the demo's imitation of Discord, 390 px wide. A browser test checks them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil

from cogs.kit.screen import Button, Control, Menu, Picture
from render.kit.canvas import TALLEST, WIDTH

SCREEN = 844 - 180
"""Less Discord's own bars."""

_COLUMN = 302
_MARGINS, _QUOTE_MARGINS, _HEADING_MARGINS = 10, 8, 10
_LINE, _QUOTE_INDENT, _SMALL_PRINT = 22, 16, 0.875
_BUTTONS, _MENU = 40, 46
"""A line of each, with the gap below it."""
_BUTTON_PADDING, _GAP, _ROW = 26, 8, 5
_LETTER, _THIN, _WIDE, _EMOJI = 9.1, 5.1, 13.8, 21
_BOLD, _LABEL = 1.08, 0.9
"""The widths of their letters, against plain text."""
_STAND_INS = (
    (re.compile(r"<t:\d+:R>"), "dans 24 heures"),
    (re.compile(r"<t:\d+:\w>"), "28 September 2026 at 20:00"),
    (re.compile(r"<[@#]\d+>"), "@Somebodys_name"),
    (re.compile(r"\\(.)"), r"\1"),
)
"""Markup, and text about as long as what Discord shows for it."""


def of_picture(picture: Picture) -> int:
    return ceil((picture.height or TALLEST) * _COLUMN / WIDTH) + _MARGINS


def of_text(text: str) -> int:
    return sum(map(_of_line, text.splitlines())) + (_QUOTE_MARGINS if "> " in text else 0)


def of_controls(controls: Iterable[Control]) -> int:
    return sum(_MENU if isinstance(c, Menu) else _of_buttons(c) for c in controls)


def _of_buttons(buttons: Sequence[Button]) -> int:
    widths = [
        _BUTTON_PADDING + _LABEL * _width(b.label) + (_EMOJI + 4 if b.emoji else 0) for b in buttons
    ]
    rows = (widths[first : first + _ROW] for first in range(0, len(widths), _ROW))
    return _BUTTONS * sum(_wrapped(row, _GAP, _COLUMN) for row in rows)


@lru_cache(maxsize=1024)
def _of_line(line: str) -> int:
    if not line:
        return 0
    mark, _space, rest = line.partition(" ")
    column = {">": _COLUMN - _QUOTE_INDENT, "-": _COLUMN - 24, "-#": _COLUMN / _SMALL_PRINT}
    line = rest if mark in (*column, "###") else line
    for markup, shown in _STAND_INS:
        line = markup.sub(shown, line)
    widths, is_bold = [], False
    for word in line.split(" "):
        is_heavy = is_bold or "**" in word or mark == "###"
        widths.append(_width(word.replace("**", "")) * (_BOLD if is_heavy else 1))
        is_bold ^= word.count("**") % 2 == 1
    lines = _wrapped(widths, _THIN, column.get(mark, _COLUMN))
    return ceil(lines * _LINE * (_SMALL_PRINT if mark == "-#" else 1)) + (
        _HEADING_MARGINS if mark == "###" else 0
    )


def _wrapped(widths: Iterable[float], gap: float, column: float) -> int:
    """How many lines things of these widths take. One that is too wide for any is broken."""
    lines, left = 0, 0.0
    for width in widths:
        if width > left:
            lines += ceil(width / column)
            left = ceil(width / column) * column
        left -= width + gap
    return lines


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " \xa0\u202fijlfrtI.,:;!'’()·-":
        return _THIN
    if letter in "\ufe0f\u200b\u200d":
        return 0
    if letter >= "\u2190":
        return _EMOJI
    return _WIDE if letter in "mwMW@…œ" else _LETTER * (1.15 if letter.isupper() else 1)
