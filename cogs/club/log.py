"""The Log button and `/table log`: a game's public events, and never its moves."""

from collections.abc import Iterable
from functools import partial

from bot.tables import club
from cogs.club.paging import arrows, page_asked, page_number
from cogs.club.story import Turn, begun_game, present, readable, turns
from cogs.common.board import result_line
from cogs.common.telling import exits_told
from cogs.kit.screen import Route, Screen
from cogs.kit.tables import caption
from cogs.kit.tap import Tap, tapped
from cogs.kit.text import literal

PAGE_ROOM = 900
"""Characters: about a phone's screen."""


@tapped("log", leisure=True, guarded=False)
async def show_log(tap: Tap) -> None:
    with readable():
        sitting = await begun_game(tap)
        table = sitting.table
        pages = _pages(turns(sitting, await club.log_of(tap.bot.tables, sitting)))
    last = len(pages) - 1
    # A running game opens at what has just happened, and a finished one at its beginning.
    page = last if table.is_open and not tap.route.arg else min(page_asked(tap), last)
    lines = [f"### 📜 {literal(caption(table))}", *pages[page]]
    if page == last and not table.is_open:
        lines += [*exits_told(table), result_line(sitting)]
    if last:
        lines.append(f"-# {page_number(page, last)}")
    buttons = arrows(page, last, partial(Route, "log", table.id))
    await present(tap, Screen("\n".join(lines), controls=[buttons]))


def _pages(story: Iterable[Turn]) -> list[list[str]]:
    """Filled from the beginning, so that a page keeps its number as the game goes on."""
    pages: list[list[str]] = [[]]
    for number, turn in enumerate(story):
        text = f"`{number}` {turn.told}" if number else turn.told
        if pages[-1] and sum(map(len, pages[-1])) + len(text) > PAGE_ROOM:
            pages.append([])
        pages[-1].append(text)
    return pages
