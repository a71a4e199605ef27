"""The Rules button: a game's pages, turned in private."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.tables.service import NoSuchTable
from cogs.kit.screen import Button, Screen
from cogs.kit.tables import FACES, rules_route
from cogs.kit.tap import Tap, UnknownControl, tapped
from locales import _, pgettext


def rules_button(key: str, table_id: int) -> Button:
    return Button(_("Rules"), rules_route(key, table_id=table_id))


@tapped("rules", leisure=True)
async def turn_page(tap: Tap) -> None:
    key, _bar, number = tap.route.arg.partition("|")
    table_id = tap.route.table_id
    pages = await _pages(tap, key) if key in FACES else ()
    page = tap.number(number)
    if page >= len(pages):
        raise UnknownControl
    # Both stay in place, so that a thumb can keep tapping one spot.
    last = len(pages) - 1
    buttons = [
        Button(
            pgettext("turning pages", "Back"),
            rules_route(key, max(page - 1, 0), table_id),
            emoji="◀️",
            disabled=page == 0,
        ),
        Button(
            pgettext("turning pages", "Next"),
            rules_route(key, page + 1, table_id),
            "primary",
            "▶️",
            disabled=page == last,
        ),
    ]
    footer = _("Page {number} of {pages}", number=page + 1, pages=len(pages))
    text = f"{pages[page].text}\n\n-# {footer} · {_(FACES[key].credit)}"
    if page == 0 and (await tap.bot.tables.person(tap.user.id)).worded:
        text += "\n" + _("You can skip what is said of the pictures: **Describe** tells it all.")
    # It opens beside whatever led here, which the person will want back.
    turning = all(route.verb == "rules" for route in tap.routes_beside)
    await (tap.reply if turning else tap.add)(replace(pages[page], text=text, controls=[buttons]))


async def _pages(tap: Tap, key: str) -> Sequence[Screen]:
    """Those of the tapped table, if there is one."""
    if tap.route.table_id:
        with suppress(NoSuchTable):
            sitting = await tap.read()
            if sitting.table.game == key:
                view = None if sitting.state is None else sitting.view(None)
                return FACES[key].rules_at(sitting.options, view)
    return FACES[key].rules()
