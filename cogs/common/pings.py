"""The words that go with a ping."""

from collections.abc import Sequence

from bot.records.table import Call, Why
from bot.tables.reminders import ABOUT_A_TURN
from bot.tables.sitting import Sitting
from cogs.kit.screen import Button, Link, Route, Screen
from cogs.kit.tables import FACES, link_to_place, when

# A lock screen shows about 80 characters, and no markdown.
_WORDS = {
    Why.TURN: "Your turn in {game}",
    Why.HALF_TIME: "Half your time has gone in {game}",
    Why.LAST_CALL: "Your time is nearly up in {game}",
    Why.SNOOZE: "Still your turn in {game}",
    Why.NUDGE: "The others are waiting for you in {game}",
    Why.INVITE: "You are invited to play {game}",
    Why.VOTE: "A proposal for you to answer in {game}",
    Why.OVERDUE: "Someone is late in {game}: you decide",
    Why.IDLE: "Your table of {game} closes soon",
    Why.END: "Your game of {game} is over",
}


def ping_lines(sitting: Sitting, calls: Sequence[Call]) -> list[str]:
    """The mentions come last, since five of them would fill a lock screen."""
    title = FACES[sitting.table.game].title
    return [
        f"{_WORDS[why].format(game=title)} · "
        + " ".join(f"<@{call.user_id}>" for call in calls if call.why is why)
        for why in dict.fromkeys(call.why for call in calls)
    ]


def reminder_screen(sitting: Sitting, call: Call, *, dms_closed: bool = False) -> Screen:
    table = sitting.table
    [text] = ping_lines(sitting, [call])
    # A reminder outlives the board's message, so it links to the place, where the board is last.
    buttons = [Button("Go to the board", Link(link_to_place(table)))]
    if table.is_open and table.messages.place_id == table.channel_id:
        buttons.append(Button("Bring the board down", Route("board", table.id)))
    seat = table.seat_of(call.user_id)
    if seat is not None and call.why in ABOUT_A_TURN:
        wait = table.waits[seat]
        text += f"\n{'Was due' if wait.overdue else 'Due'} {when(wait.deadline)}."
        buttons.append(Button("Snooze", Route("snooze", table.id, str(seat)), emoji="😴"))
    if dms_closed:
        text += "\n-# I cannot send you DMs, so I will remind you here. `/reminders` changes that."
    return Screen(text, controls=[buttons])
