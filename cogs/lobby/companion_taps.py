"""Giving a seat to someone who plays on another's phone, and taking it away again."""

from typing import Literal

from bot.tables import lobby
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Verb
from locales import _


@tapped(Verb.COMPANION)
async def change_companions(tap: Tap, change: Literal["add", "remove"]) -> None:
    async with tap.change() as loaded:
        lobby.change_companions(loaded, tap.user.id, tap.route.decision, add=change == "add")
    await tap.finish(_("Done."))
