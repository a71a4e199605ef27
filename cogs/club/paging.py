"""Lists that are turned page by page."""

from collections.abc import Callable
from typing import NamedTuple

from cogs.kit.screen import Button, Route
from cogs.kit.tap import Tap
from cogs.kit.text import counted
from locales import _, pgettext

PAGE = 10


class Page(NamedTuple):
    ids: list[int]
    number: int
    last: int
    total: int

    def beneath(self, total: str) -> str:
        """The list's last line, given its length in words."""
        return f"-# {total} · {page_number(self.number, self.last)}" if self.last else f"-# {total}"

    def footer(self, noun: str) -> str:
        """`beneath`, in English alone."""
        return self.beneath(counted(self.total, noun))


def page_number(page: int, last: int) -> str:
    return _("Page {number} of {pages}", number=page + 1, pages=last + 1)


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
        # Translators: these four share a row on a phone, so keep them to about six letters.
        ("First", pgettext("turning pages", "First"), 0),
        ("Back", pgettext("turning pages", "Back"), max(page - 1, 0)),
        ("Next", pgettext("turning pages", "Next"), min(page + 1, last)),
        ("Last", pgettext("turning pages", "Last"), last),
    ]
    # Two of them can lead to one page. The key keeps their ids apart.
    return [
        Button(label, route_for(f"{target}|{key}"), disabled=target == page)
        for key, label, target in steps
        if last
    ]
