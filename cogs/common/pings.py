"""The words that go with a ping."""

from collections.abc import Sequence

from bot.records.table import Call, Why
from bot.tables.reminders import ABOUT_A_TURN
from bot.tables.sitting import Sitting
from cogs.kit.screen import Button, Link, Route, Screen
from cogs.kit.tables import FACES, link_to_place, when

_WORDS = {
    Why.TURN: "it is your turn in {game}",
    Why.HALF_TIME: "half of your time has gone in {game}",
    Why.LAST_CALL: "your time is nearly up in {game}",
    Why.SNOOZE: "it is still your turn in {game}",
    Why.NUDGE: "a friendly nudge: the others are waiting for you in {game}",
    Why.INVITE: "you are invited to play {game}",
    Why.VOTE: "there is a proposal for you to answer in {game}",
    Why.OVERDUE: "a player in {game} is out of time, and you may choose what happens",
    Why.IDLE: "your table of {game} closes soon unless someone plays on",
    Why.END: "your game of {game} is over",
}


def ping_lines(sitting: Sitting, calls: Sequence[Call]) -> list[str]:
    title = FACES[sitting.table.game].title
    return [
        " ".join(f"<@{call.user_id}>" for call in calls if call.why is why)
        + f", {_sentence(_WORDS[why], title)}"
        for why in dict.fromkeys(call.why for call in calls)
    ]


def _sentence(words: str, title: str) -> str:
    """A title may bring its own stop."""
    stop = "" if words.format(game=title).endswith(("!", "?", ".")) else "."
    return words.format(game=f"**{title}**") + stop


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
        text += f" {'Was due' if wait.overdue else 'Due'} {when(wait.deadline)}."
        buttons.append(Button("Snooze", Route("snooze", table.id, str(seat)), emoji="😴"))
    if dms_closed:
        text += "\n-# I cannot send you DMs, so I will remind you here. `/reminders` changes that."
    return Screen(text, controls=[buttons])
