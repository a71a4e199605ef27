"""Asking "are you sure?" before something that cannot be undone."""

from typing import Final

from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.screen import Button, Route, Screen
from locales import _

SURE: Final = "sure"


async def confirm(
    tap: Tap, question: str, *answers: tuple[str, Route], back: Button | None = None
) -> None:
    """Each answer is a label, and what is done on it. The way `back` is Cancel unless given."""
    buttons = [Button(label, route, "danger") for label, route in answers]
    await tap.reply(
        Screen(question, controls=[[*buttons, back or Button(_("Cancel"), Verb.CANCEL())]])
    )


@tapped(Verb.CANCEL)
async def cancel(tap: Tap) -> None:
    if not tap.in_panel:
        raise UnknownControl
    await tap.dismiss()
