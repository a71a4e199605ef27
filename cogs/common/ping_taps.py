"""Nudge and Snooze, which bring a ping forward or put it off."""

from bot.records.table import Why
from bot.tables import reminders
from bot.tables.sitting import Sitting
from cogs.kit.screen import Screen
from cogs.kit.tables import names_at, when
from cogs.kit.tap import Tap, tapped
from locales import _
from rules.contract import Refusal


@tapped("nudge")
async def nudge(tap: Tap) -> None:
    async with tap.change() as sitting:
        own = sitting.seat_of(tap.user.id)
        if sitting.table.has_offer_open:
            raise Refusal("Only an offer is open, and silence counts as a pass. Nobody is late.")
        lines = [_nudge(sitting, seat) for seat in sitting.table.waits if seat != own]
        if not lines:
            raise Refusal("The table is not waiting for any other person.")
    await tap.finish("\n".join(lines))


@tapped("snooze")
async def snooze(tap: Tap) -> None:
    async with tap.change() as sitting:
        if sitting.seat_of(tap.user.id) != tap.number():
            raise Refusal("That reminder is someone else's.")
        again = reminders.snooze(sitting, tap.user.id)
    text = "😴 " + _("I will remind you {when}. Your clock keeps running.", when=when(again))
    await tap.note(Screen(text), in_place=True)
    await tap.show()


def _nudge(sitting: Sitting, seat: int) -> str:
    name = names_at(sitting.table)[seat]
    if not sitting.is_pinged(sitting.table.people[seat], Why.NUDGE):
        return _("{name} has turned reminders off.", name=name)
    if (allowed := reminders.next_nudge(sitting, seat)) > sitting.now:
        return _(
            "It is too soon to nudge {name}. Next chance: {when}.", name=name, when=when(allowed)
        )
    at = reminders.nudge(sitting, seat)
    if at <= sitting.now:
        return _("{name} is nudged.", name=name)
    return _("{name} will be nudged {when}.", name=name, when=when(at))
