"""Lists that are turned page by page."""

from collections.abc import Callable
from typing import NamedTuple

from cogs.kit.screen import Button, Route
from cogs.kit.tap import Tap
from cogs.kit.text import counted

PAGE = 10


class Page(NamedTuple):
    ids: list[int]
    number: int
    last: int
    total: int

    def footer(self, noun: str) -> str:
        place = f" · Page {self.number + 1} of {self.last + 1}" if self.last else ""
        return f"-# {counted(self.total, noun)}{place}"


def page_of(ids: list[int], number: int) -> Page:
    """The last page, if the list has grown shorter since the button was made."""
    last = max(0, len(ids) - 1) // PAGE
    number = min(number, last)
    return Page(ids[number * PAGE : (number + 1) * PAGE], number, last, len(ids))


def page_asked(tap: Tap) -> int:
    """Of a route whose argument begins with a page's number, or is empty."""
    return tap.number(tap.route.arg.partition("|")[0] or "0")


def arrows(page: int, last: int, route_for: Callable[[str], Route]) -> list[Button]:
    """All four stay in place at either end, so that a thumb can keep tapping one spot.

    They have no emoji, with which the fourth would wrap on a phone.
    """
    steps = [
        ("First", 0),
        ("Back", max(page - 1, 0)),
        ("Next", min(page + 1, last)),
        ("Last", last),
    ]
    # Two of them can lead to one page. The label keeps their ids apart.
    return [
        Button(label, route_for(f"{target}|{label}"), disabled=target == page)
        for label, target in steps
        if last
    ]
