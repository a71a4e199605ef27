"""What can be done at any table besides moving. `/table` commands and buttons both end here."""

from dataclasses import replace

from bot.records.pace import Pace
from bot.records.people import Delivery
from bot.records.table import Happening, Question, Status
from bot.tables import lobby, reminders, seats, votes
from bot.tables.sitting import Sitting
from cogs.common.board import proposal_text
from cogs.kit.screen import Button, Choice, Control, Menu, Route, Screen
from cogs.kit.tables import PACES, caption, names_at, when
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import listed, literal
from rules.contract import Refusal

PAUSE = "pause"
_WAYS_OUT = (
    "-# **Leave** hands your seat on, **Resign** gives it up for good, and **Abandon** ends the "
    "game for everyone. Each asks before it acts."
)
_SURE = "sure"
_AS_MODERATOR = "moderator"


@tapped("more")
async def more(tap: Tap) -> None:
    async with tap.change() as sitting:
        sitting.require_game()
        sitting.touch(tap.user.id)
    table = sitting.table

    def button(label: str, verb: str, emoji: str) -> Button:
        return Button(label, Route(verb, table.id), emoji=emoji)

    log = button("Log", "log", "📜")
    undo = Button("Undo my move", Route("undo", table.id, decision=table.entries), emoji="↩️")
    controls: list[Control] = [[log]]
    text = f"**{literal(caption(table))}**"
    if (seat := table.seat_of(tap.user.id)) is not None:
        player, row = table.players[seat], [log]
        if player.last_entry >= max(player.first_entry, 1):
            row.insert(0, undo)
        if not table.has_offer_open and table.waits.keys() - {seat}:
            row.append(button("Nudge", "nudge", "👉"))
        text += f"\n{_WAYS_OUT}"
        paces = {
            p.value: label for p, label in PACES.items() if table.paused or p is not table.pace
        }
        paces |= {} if table.paused else {PAUSE: "Pause the table"}
        controls = [
            row,
            Menu(
                "Change the pace", [Choice(n, Route("pace", table.id, p)) for p, n in paces.items()]
            ),
            [
                button("Leave", "leave", "🚪"),
                button("Resign", "resign", "🏳️"),
                button("Abandon", "abandon", "🗑️"),
            ],
        ]
    await tap.reply(Screen(text, controls=controls))
    tap.bot.scheduler.wake()


@tapped("undo")
async def undo(tap: Tap) -> None:
    tables = tap.bot.tables
    async with (
        tap.bot.store.transaction() as db,
        tables.change_in(db, tap.route.table_id) as sitting,
    ):
        sitting.require_game()
        sitting.touch(tap.user.id)
        table = sitting.table
        # The button carries the length of the log, so that a double tap takes back one move.
        just_undone = table.news and table.news.what is Happening.UNDONE
        if just_undone and tap.route.decision > table.entries:
            raise Refusal("That move has already been taken back.")
        votes.ask_to_undo(sitting, tap.user.id, await tables.history(db, sitting))
    await _report(tap, sitting, "Your move is taken back.")


@tapped("pace")
async def pace(tap: Tap) -> None:
    if tap.route.arg not in (PAUSE, *Pace):
        raise UnknownControl
    wanted = None if tap.route.arg == PAUSE else Pace(tap.route.arg)
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.ask_for_pace(sitting, tap.user.id, wanted)
    await _report(tap, sitting, f"{PACES[wanted]}, from now." if wanted else "The table is paused.")


@tapped("vote")
async def vote(tap: Tap) -> None:
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.vote(sitting, tap.user.id, tap.route.decision, agree=tap.route.arg == "yes")
    await tap.show()


@tapped("wait")
async def wait_longer(tap: Tap) -> None:
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.wait_longer(sitting, tap.user.id)
    await tap.show()


@tapped("stand-in")
async def stand_in(tap: Tap) -> None:
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.let_computer_stand_in(sitting, tap.user.id)
    await tap.show()


@tapped("replace")
async def replace_late_players(tap: Tap) -> None:
    if tap.route.arg not in (Question.COMPUTER, Question.SUBSTITUTE):
        raise UnknownControl
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.ask_to_replace(sitting, tap.user.id, Question(tap.route.arg))
    await tap.show()


@tapped("take-seat")
async def take_seat(tap: Tap) -> None:
    async with tap.change() as sitting:
        seats.take(sitting, tap.user)
    await tap.show()


@tapped("leave")
async def leave(tap: Tap) -> None:
    if tap.route.arg != _SURE:
        if (await tap.read()).table.status is Status.LOBBY:
            await tap.follow(replace(tap.route, verb="leave-lobby"))
            return
        await _ask_if_sure(
            tap,
            "The computer will play your seat, and anyone may take it. This counts as a loss, "
            "unless you take it back first. If no other person is left, the game ends.",
            "Leave the game",
        )
        return
    async with tap.change() as sitting:
        seats.give_to_computer(sitting, sitting.seat_of(tap.user.id), vacant=True)
    await tap.finish("You have left the game.")


@tapped("resign")
async def resign(tap: Tap) -> None:
    if tap.route.arg != _SURE:
        await _ask_if_sure(tap, "This counts as a loss, and you cannot come back.", "Resign")
        return
    async with tap.change() as sitting:
        seats.resign(sitting, sitting.seat_of(tap.user.id))
    await tap.finish("You have resigned.")


@tapped("abandon")
async def abandon(tap: Tap) -> None:
    if tap.route.arg not in (_SURE, _AS_MODERATOR):
        await _offer_to_abandon(tap)
        return
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        if tap.route.arg == _AS_MODERATOR:
            _require_moderator(tap, sitting)
            seats.end_as_moderator(sitting, tap.user.id)
        elif sitting.table.status is Status.LOBBY:
            lobby.close(sitting, tap.user.id)
        else:
            votes.ask_to_abandon(sitting, tap.user.id)
    await _report(tap, sitting, "The table is closed.")


@tapped("free")
async def free_seat(tap: Tap) -> None:
    user_id = tap.number(tap.route.arg)
    async with tap.change() as sitting:
        _require_moderator(tap, sitting)
        seat = sitting.table.seat_of(user_id)
        if seat is None:
            raise Refusal("That person has no seat at this table.")
        if sitting.table.status is Status.LOBBY:
            lobby.leave(sitting, user_id)
        else:
            seats.free_as_moderator(sitting, tap.user.id, seat)
    await tap.finish("The seat is free for anyone else to take.")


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


async def _offer_to_abandon(tap: Tap) -> None:
    sitting = await tap.read()
    table, buttons = sitting.table, []
    if table.seat_of(tap.user.id) is not None:
        alone = len(table.people) == 1 or table.status is Status.LOBBY
        label = "Abandon" if alone else "Abandon, if the others agree"
        buttons.append(Button(label, replace(tap.route, arg=_SURE), "danger"))
    if tap.is_moderator and list(table.people.values()) != [tap.user.id]:
        route = replace(tap.route, arg=_AS_MODERATOR)
        buttons.append(Button("End it now, as a moderator", route, "danger"))
    if not buttons:
        raise Refusal("Only this table's players, or a moderator, can end it.")
    text = f"End **{literal(caption(table))}** with no winner? It cannot be resumed."
    if table.rated and len(buttons) > 1:
        text += " You play in this rated game, so ending it as a moderator counts as resigning."
    await tap.reply(Screen(text, controls=[buttons]))


async def _ask_if_sure(tap: Tap, consequence: str, label: str) -> None:
    sitting = await tap.read()
    sitting.seat_of(tap.user.id)
    button = Button(label, replace(tap.route, arg=_SURE), "danger")
    text = f"**{literal(caption(sitting.table))}**\n{consequence}"
    await tap.reply(Screen(text, controls=[[button]]))


async def _report(tap: Tap, sitting: Sitting, done: str) -> None:
    table, names = sitting.table, names_at(sitting.table)
    if table.proposal and table.seat_of(tap.user.id) in table.proposal.agreed:
        waiting = listed(names[seat] for seat in votes.undecided(table, table.proposal))
        done = f"You propose {proposal_text(table.proposal, names)}. It is up to {waiting}."
    await tap.finish(done)


def _require_moderator(tap: Tap, sitting: Sitting) -> None:
    if not tap.is_moderator or sitting.table.guild_id != tap.interaction.guild_id:
        raise Refusal("That is for moderators: it needs **Manage Messages** or **Manage Server**.")
    if not sitting.table.is_open:
        raise Refusal("This table is already closed.")
