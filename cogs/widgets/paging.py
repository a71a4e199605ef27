"""Whatever is turned page by page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from cogs.kit.screen import Button, Route
from locales import _, pgettext

PER_PAGE = 10

_T = TypeVar("_T")


class Page(NamedTuple):
    number: int
    last: int

    @classmethod
    def among(cls, pages: Sequence[object], asked: int) -> "Page":
        """The last, if there are fewer than when the button was made."""
        return cls(min(asked, len(pages) - 1), len(pages) - 1)

    def footer(self, *before: str) -> str:
        number = _("Page {number} of {pages}", number=self.number + 1, pages=self.last + 1)
        parts = [*before, number] if self.last else before
        return f"-# {' · '.join(parts)}" if parts else ""

    def arrows(self, route_to: Callable[[int], Route], *, ends: bool = True) -> list[Button]:
        """They stay in place at either end, so that a thumb can keep tapping one spot."""
        steps = {
            # Translators: these four share a row on a phone, so keep them to about six letters.
            "First": (pgettext("turning pages", "First"), 0),
            "Back": (pgettext("turning pages", "Back"), max(self.number - 1, 0)),
            "Next": (pgettext("turning pages", "Next"), min(self.number + 1, self.last)),
            "Last": (pgettext("turning pages", "Last"), self.last),
        }
        buttons = {}
        for key, (label, target) in steps.items() if self.last else ():
            route = route_to(target)
            # Two of them can lead to one page. The key keeps their ids apart.
            route = replace(route, arg=f"{route.arg}|{key}")
            buttons[key] = Button(label, route, disabled=target == self.number)
        if ends or not buttons:
            return [*buttons.values()]
        # Only two leave room for emoji on a phone.
        back, onward = buttons["Back"], buttons["Next"]
        return [replace(back, emoji="◀️"), replace(onward, style="primary", emoji="▶️")]


def paged(
    items: Iterable[_T],
    most: int | None = None,
    room: int = 0,
    length: Callable[[_T], int] | None = None,
) -> list[list[_T]]:
    """At least one page. With `length`, each has at most `room` characters, or else one item."""
    pages: list[list[_T]] = [[]]
    for item in items:
        is_full = length and sum(map(length, [*pages[-1], item])) > room
        if pages[-1] and (is_full or len(pages[-1]) == (most or PER_PAGE)):
            pages.append([])
        pages[-1].append(item)
    return pages
