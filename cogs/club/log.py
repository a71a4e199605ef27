"""The Log and Recap buttons, and `/table log`: a game's public events, and never its moves."""

from functools import partial

from bot.club import lists
from cogs.board.live_board import whole_text
from cogs.club.story import begun_game, present, readable, turns
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.kit.screen import Screen
from cogs.kit.text import literal
from cogs.widgets.paging import Page, paged
from cogs.wording.results import result_line
from cogs.wording.tables import caption
from cogs.wording.telling import exits_told

PAGE_ROOM = 900
"""Characters: about a phone's screen."""


@tapped(Verb.LOG, leisure=True, guarded=False)
async def show_log(tap: Tap, number: Number | None = None) -> None:
    with readable():
        loaded = await begun_game(tap)
        story = turns(loaded, await lists.log_of(tap.bot.tables, loaded))
    table = loaded.table
    told = (f"`{n}` {turn.told}" if n else turn.told for n, turn in enumerate(story))
    pages = paged(told, len(story), PAGE_ROOM, len)
    # A running game opens at what has just happened, and a finished one at its beginning.
    page = Page.among(pages, len(pages) if table.is_open and number is None else number or 0)
    lines = [f"### 📜 {literal(caption(table))}", *pages[page.number]]
    if page.number == page.last and not table.is_open:
        lines += [*exits_told(table), result_line(loaded)]
    text = "\n".join(filter(None, [*lines, page.footer()]))
    await present(tap, Screen(text, controls=[page.arrows(partial(Verb.LOG, table=table.id))]))


@tapped(Verb.RECAP, guarded=False)
async def show_recap(tap: Tap) -> None:
    """What the board had no room for, with the rest of its words."""
    with readable():
        facts = await tap.bot.boards.facts((await begun_game(tap)).table.id)
        text = whole_text(facts)
    await tap.add(Screen(text))
