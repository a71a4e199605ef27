"""Nudge and Snooze, which bring a ping forward or put it off."""

from bot.records.people import Delivery
from bot.tables import reminders
from bot.tables.sitting import Sitting
from cogs.kit.screen import Screen
from cogs.kit.tables import names_at, when
from cogs.kit.tap import Tap, tapped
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
    await tap.reply(Screen(f"😴 I will remind you {when(again)}. Your clock keeps running."))
    await tap.show()


def _nudge(sitting: Sitting, seat: int) -> str:
    name = names_at(sitting.table)[seat]
    if sitting.person(sitting.table.people[seat]).delivery is Delivery.OFF:
        return f"{name} has turned reminders off."
    if (allowed := reminders.next_nudge(sitting, seat)) > sitting.now:
        return f"It is too soon to nudge {name}. Next chance: {when(allowed)}."
    at = reminders.nudge(sitting, seat)
    return f"{name} is nudged." if at <= sitting.now else f"{name} will be nudged {when(at)}."
