"""The Rules button: a game's pages, turned in private."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.puzzles import choosing
from bot.tables.service import NoSuchTable
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import GameKey, Number, Verb
from cogs.kit.screen import Button, Screen
from cogs.widgets.paging import Page
from cogs.wording.tables import FACES
from locales import _


@tapped(Verb.RULES, leisure=True)
async def turn_page(tap: Tap, key: GameKey, number: Number) -> None:
    page = Page.among(pages := await _pages(tap, key), number)
    buttons = page.arrows(partial(Verb.RULES, key, table=tap.route.table_id), ends=False)
    footer = f"{page.footer()} · " if page.last else "-# "
    text = f"{pages[page.number].text}\n\n{footer}{_(FACES[key].credit)}"
    if page.number == 0 and (await tap.bot.tables.person(tap.user.id)).worded:
        text += "\n" + _("You can skip what is said of the pictures: **Describe** tells it all.")
    # It opens beside whatever led here, which the person will want back.
    is_turning = all(route.verb in (Verb.RULES, Verb.PUZZLE) for route in tap.routes_beside)
    easy = Button(_("Try an easy puzzle"), Verb.PUZZLE("", key), emoji="🧩")
    is_learnt = page.number == page.last and not tap.route.table_id and choosing.has_easy(key)
    screen = replace(pages[page.number], text=text, controls=[buttons, [easy] if is_learnt else []])
    await (tap.reply if is_turning else tap.add)(screen)


async def _pages(tap: Tap, key: str) -> Sequence[Screen]:
    """Those of the tapped table, if there is one."""
    if tap.route.table_id:
        with suppress(NoSuchTable):
            loaded = await tap.read()
            if loaded.table.game == key:
                view = None if loaded.state is None else loaded.view(None)
                return FACES[key].rules_at(loaded.options, view)
    return FACES[key].rules()
