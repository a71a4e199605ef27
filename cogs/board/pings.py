"""The words that go with a ping."""

from collections.abc import Sequence

from bot.people.queue import Waiting
from bot.records.pace import OVERTIME
from bot.records.table import LOSSES, Ping, PingReason, Status, Table
from bot.tables import banks
from bot.tables.agenda import MOST_TURNS_MISSED
from bot.tables.loaded import LoadedTable
from bot.tables.reminders import ABOUT_A_TURN
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button, Link, Screen
from cogs.widgets.buttons import play_my_turns
from cogs.wording.tables import FACES, bank_text, link_to_place, when
from cogs.wording.tasks import task_line
from cogs.wording.telling import exit_told, plan_stopped
from locales import N_, _

# A lock screen shows about 80 characters, and no markdown.
_WORDS = {
    PingReason.TURN: N_("Your turn in {game}"),
    PingReason.HALF_TIME: N_("Half your time has gone in {game}"),
    PingReason.LAST_CALL: N_("Your time is nearly up in {game}"),
    PingReason.STILL_WAITING: N_("No hurry, but {game} waits for you"),
    PingReason.SNOOZE: N_("Still your turn in {game}"),
    PingReason.NUDGE: N_("The others are waiting for you in {game}"),
    PingReason.INVITE: N_("You are invited to play {game}"),
    PingReason.VOTE: N_("A proposal for you to answer in {game}"),
    PingReason.OVERDUE: N_("Someone is late in {game}: you decide"),
    PingReason.IDLE: N_("Your table of {game} closes soon"),
    PingReason.END: N_("Your game of {game} is over"),
    PingReason.STOOD_IN: N_("The computer played your turn in {game}"),
    PingReason.SEAT_OPENED: N_("Your seat in {game} is open to others"),
    PingReason.SEAT_LOST: N_("You have lost your seat in {game}"),
    PingReason.TURNED_DOWN: N_("Your proposal in {game} did not pass"),
    PingReason.READY: N_("Your table of {game} is ready to start"),
    PingReason.SHORT: N_("Your table of {game} is short of players"),
    PingReason.NEW_TABLE: N_("A table of {game} is looking for players"),
    PingReason.ROUND: N_("Your event's table of {game} has begun"),
}
_MOST_LISTED = 8


def ping_lines(loaded: LoadedTable, calls: Sequence[Ping]) -> list[str]:
    """The mentions come last, since five of them would fill a lock screen."""
    title = FACES[loaded.table.game].title
    lines = [
        f"{_(_WORDS[why], game=title)} · "
        + " ".join(f"<@{call.user_id}>" for call in calls if call.why is why)
        for why in dict.fromkeys(call.why for call in calls)
    ]
    return lines + [line for call in calls for line in _about_plan(loaded, call)]


def reminder_screen(loaded: LoadedTable, call: Ping, *, dms_closed: bool = False) -> Screen:
    table = loaded.table
    lines = ping_lines(loaded, [call])
    # A reminder outlives the board's message, so it links to the place, where the board is last.
    buttons = [Button(_("Go to the board"), Link(link_to_place(table)))]
    if table.is_open and table.messages.place_id == table.channel_id:
        buttons.append(Button(_("Bring the board down"), Verb.BOARD(table=table.id)))
    seat, leaver = table.seat_of(call.user_id), table.leaver(call.user_id)
    if seat is not None and call.why in ABOUT_A_TURN:
        wait = table.waits[seat]
        if wait.overdue:
            lines.append(_("Was due {when}.", when=when(wait.deadline)))
        elif wait.timed:
            lines.append(_("Due {when}.", when=when(wait.deadline)))
        if table.terms.has_bank and not wait.optional:
            left = bank_text(banks.left(loaded, seat))
            lines.append("⏳ " + _("Left in your bank for this game: {time}.", time=left))
        buttons.append(Button(_("Snooze"), Verb.SNOOZE(seat, table=table.id), emoji="😴"))
    if call.why in LOSSES:
        lines.append(_way_back(loaded, call))
    if leaver and table.status is Status.PLAYING and table.may_return(leaver):
        buttons.insert(0, Button(_("Take a seat"), Verb.TAKE_SEAT(table=table.id), "primary", "🪑"))
    elif table.is_open and not leaver:
        buttons.insert(0, play_my_turns())
    if dms_closed:
        lines.append(
            "-# "
            + _("I cannot send you DMs, so I will remind you here. `/reminders` changes that.")
        )
    return Screen("\n".join(lines), controls=[buttons])


def reminders_screen(user_id: int, due: Sequence[tuple[LoadedTable, Ping]]) -> Screen:
    """One DM for the reminders that fall due together."""
    lines = []
    for loaded, call in due:
        words = _(_WORDS[call.why], game=FACES[loaded.table.game].title)
        lines.append((loaded.table, " · ".join([words, *_about_plan(loaded, call)])))
    heading = N_("News from {count} of your tables: {games}")
    return _many(user_id, heading, lines)


def digest_screen(user_id: int, waiting: Sequence[Waiting]) -> Screen:
    lines = []
    for each in waiting:
        parts = [task_line(each, user_id), *plan_stopped(each.loaded, user_id)]
        lines.append((each.loaded.table, " · ".join(parts)))
    return _many(user_id, N_("You are wanted at {count} of your tables: {games}"), lines)


def _about_plan(loaded: LoadedTable, call: Ping) -> list[str]:
    return plan_stopped(loaded, call.user_id) if call.why in ABOUT_A_TURN else []


def _many(user_id: int, heading: str, about: Sequence[tuple[Table, str]]) -> Screen:
    games = ", ".join(dict.fromkeys(FACES[table.game].title for table, _line in about))
    lines = [f"{_(heading, count=len(about), games=games)} · <@{user_id}>"]
    lines += [
        f"{FACES[table.game].emoji} [#{table.number}]({link_to_place(table)}) {line}"
        for table, line in about[:_MOST_LISTED]
    ]
    if len(about) > _MOST_LISTED:
        lines.append("…")
    return Screen("\n".join(lines), controls=[[play_my_turns()]])


def _way_back(loaded: LoadedTable, call: Ping) -> str:
    table = loaded.table
    if (leaver := table.leaver(call.user_id)) is None:
        if call.why is PingReason.SEAT_OPENED:
            return _("Your time ran out. Make your move before someone takes the seat, to keep it.")
        if table.terms.has_bank:
            return _(
                "Your bank of time is spent, so each turn now has {time}. Whoever misses {count} "
                "in a row loses the game.",
                time=bank_text(OVERTIME),
                count=MOST_TURNS_MISSED,
            )
        if not table.terms.waits_for_late_players:
            return _(
                "Your time ran out. The seat is still yours, but whoever misses {count} turns in "
                "a row is withdrawn.",
                count=MOST_TURNS_MISSED,
            )
        return _("Your time ran out. The seat is still yours: just play your next turn.")
    if not table.entries:
        return exit_told(leaver)
    if (until := loaded.excused_until(leaver)) and table.is_open and table.may_return(leaver):
        way = _(
            "Take it back by {time}. After that, you are rated last if the game ends without you.",
            time=when(until, "f"),
        )
    elif until:
        way = _("You had no time to take it back, so you are not rated for this game.")
    elif table.is_open and table.may_return(leaver):
        way = _("Unless you take it back before the game ends, you come last.")
    else:
        way = _("It counts as last place, and the seat cannot be had back.")
    return f"{exit_told(leaver)} {way}"
