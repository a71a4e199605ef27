"""The Rules button: a game's pages, turned in private."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.tables.service import NoSuchTable
from cogs.kit.screen import Button, Screen
from cogs.kit.tables import FACES, rules_route
from cogs.kit.tap import Tap, UnknownControl, tapped


def rules_button(key: str, table_id: int) -> Button:
    return Button("Rules", rules_route(key, table_id=table_id), emoji="📖")


@tapped("rules")
async def turn_page(tap: Tap) -> None:
    key, _, number = tap.route.arg.partition("|")
    table_id = tap.route.table_id
    pages = await _pages(tap, key) if key in FACES else ()
    page = tap.number(number)
    if page >= len(pages):
        raise UnknownControl
    # Both stay in place, so that a thumb can keep tapping one spot.
    last = len(pages) - 1
    buttons = [
        Button("Back", rules_route(key, max(page - 1, 0), table_id), emoji="◀️", disabled=page == 0),
        Button("Next", rules_route(key, page + 1, table_id), "primary", "▶️", disabled=page == last),
    ]
    footer = f"\n-# Page {page + 1} of {len(pages)} · {FACES[key].credit}"
    await tap.reply(replace(pages[page], text=f"{pages[page].text}\n{footer}", controls=[buttons]))


async def _pages(tap: Tap, key: str) -> Sequence[Screen]:
    """Those of the tapped table, if there is one."""
    if tap.route.table_id:
        with suppress(NoSuchTable):
            sitting = await tap.read()
            if sitting.table.game == key:
                view = None if sitting.state is None else sitting.view(None)
                return FACES[key].rules_at(sitting.options, view)
    return FACES[key].rules()
