"""Nudge and Snooze, which bring a ping forward or put it off."""

from bot.tables import reminders
from bot.tables.loaded import LoadedTable
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.kit.screen import Screen
from cogs.wording.tables import names_at, when
from locales import _
from rules.contract import Refusal


@tapped(Verb.NUDGE)
async def nudge(tap: Tap) -> None:
    async with tap.change() as loaded:
        nudges = reminders.nudge_others(loaded, tap.user.id)
    await tap.finish("\n".join(_told(loaded, each) for each in nudges))


@tapped(Verb.SNOOZE)
async def snooze(tap: Tap, seat: Number) -> None:
    async with tap.change() as loaded:
        if loaded.seat_of(tap.user.id) != seat:
            raise Refusal("That reminder is someone else's.")
        again = reminders.snooze(loaded, tap.user.id)
    text = "😴 " + _("I will remind you {when}. Your clock keeps running.", when=when(again))
    await tap.note(Screen(text), in_place=True)
    await tap.show()


def _told(loaded: LoadedTable, nudge: reminders.Nudge) -> str:
    name = names_at(loaded.table)[nudge.seat]
    if nudge.at is None:
        return _("{name} has turned reminders off.", name=name)
    if nudge.is_too_soon:
        return _(
            "It is too soon to nudge {name}. Next chance: {when}.", name=name, when=when(nudge.at)
        )
    if nudge.at <= loaded.now:
        return _("{name} is nudged.", name=name)
    return _("{name} will be nudged {when}.", name=name, when=when(nudge.at))
