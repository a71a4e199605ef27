"""The taps that take a seat, give one up, or end the table."""

from dataclasses import replace

from bot.records.table import Question, Status, Table
from bot.tables import lobby, seats, votes
from bot.tables.sitting import Sitting
from cogs.common.vote_taps import report
from cogs.kit.screen import Button, Route, Screen
from cogs.kit.tables import caption, title_of
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import literal
from cogs.kit.typed import Ambiguous
from locales import _
from rules.contract import Refusal
from rules.phrase import Phrase

_SURE = "sure"
_AS_MODERATOR = "moderator"


@tapped("take-seat")
async def take_seat(tap: Tap) -> None:
    async with tap.change() as sitting:
        seats.take(sitting, tap.user)
    await tap.finish(_("You have taken the seat."))


@tapped("leave", guarded=False)
async def leave(tap: Tap) -> None:
    if tap.route.arg != _SURE:
        table = (await tap.read()).table
        if table.status is Status.LOBBY:
            # Leaving a lobby that nobody else has joined would close it.
            alone = list(table.people.values()) == [tap.user.id] and await tap.sees(table)
            await tap.follow(replace(tap.route, verb="abandon" if alone else "leave-lobby"))
            return
        await _ask_if_sure(tap, _cost_of_leaving(table), _("Leave the game"))
        return
    async with tap.change() as sitting:
        seats.give_to_computer(sitting, sitting.seat_of(tap.user.id), vacant=True)
    await tap.finish(_("You have left the game."))


@tapped("resign", guarded=False)
async def resign(tap: Tap) -> None:
    if tap.route.arg != _SURE:
        await _ask_if_sure(tap, _("This counts as a loss, and you cannot come back."), _("Resign"))
        return
    async with tap.change() as sitting:
        seats.resign(sitting, sitting.seat_of(tap.user.id))
    await tap.finish(_("You have resigned."))


@tapped("abandon")
async def abandon(tap: Tap) -> None:
    if await _passed_to_event(tap, "table", tap.route.table_id):
        return
    if tap.route.arg not in (_SURE, _AS_MODERATOR):
        await _offer_to_abandon(tap)
        return
    async with tap.change() as sitting:
        if tap.route.arg == _AS_MODERATOR:
            _require_moderator(tap, sitting)
            seats.end_as_moderator(sitting, tap.user.id)
        elif sitting.table.status is Status.LOBBY:
            lobby.close(sitting, tap.user.id)
        else:
            votes.ask_to_abandon(sitting, tap.user.id)
    await report(tap, sitting, _("The table is closed."), Question.ABANDON)


@tapped("free")
async def free_seat(tap: Tap) -> None:
    whose, _bar, sure = tap.route.arg.partition("|")
    user_id = tap.number(whose)
    if await _passed_to_event(tap, "free", user_id):
        return
    async with tap.change() as sitting:
        _require_moderator(tap, sitting)
        seat = sitting.table.seat_of(user_id)
        if seat is None:
            raise Refusal("That person has no seat at this table.")
        if len(sitting.table.people) == 1 and sure != _SURE:
            route = replace(tap.route, arg=f"{user_id}|{_SURE}")
            raise Ambiguous(
                [(_("Free the seat, and end the table"), route), (_("Cancel"), Route("cancel"))],
                Phrase("No other person is playing, so freeing that seat ends the table."),
            )
        if sitting.table.status is Status.LOBBY:
            lobby.free(sitting, seat)
        else:
            seats.free_as_moderator(sitting, tap.user.id, seat)
    if sitting.table.is_open:
        await tap.finish(_("The seat is free for anyone else to take."))
    else:
        await tap.finish(_("The table is closed."))


@tapped("cancel")
async def cancel(tap: Tap) -> None:
    if not tap.in_panel:
        raise UnknownControl
    await tap.dismiss()


async def _passed_to_event(tap: Tap, action: str, subject: int) -> bool:
    """At an event's table, a moderator's powers are subject to the event's rules."""
    table = (await tap.read()).table
    if not (table.event_id and table.is_open and tap.is_moderator):
        return False
    await tap.follow(Route("event-run", arg=f"{table.event_id}|{action}|{subject}"))
    return True


def _cancel() -> Button:
    return Button(_("Cancel"), Route("cancel"))


def _cost_of_leaving(table: Table) -> str:
    if len(table.people) == 1:
        return _("No other person is playing, so this ends the game and counts as a loss.")
    if table.event_id:
        return _("This counts as a loss, and you cannot come back.")
    text = _(
        "The computer will play your seat, and anyone may take it. "
        "This counts as a loss, unless you return with **Take a seat**."
    )
    if table.rated:
        text += " " + _("Once a move is made for you, you are rated last even if you come back.")
    return text


async def _offer_to_abandon(tap: Tap) -> None:
    sitting = await tap.read()
    table, buttons = sitting.table, []
    if table.event_id:
        votes.ask_to_abandon(sitting, tap.user.id)  # It says why not.
    if table.seat_of(tap.user.id) is not None:
        alone = len(table.people) == 1 or table.status is Status.LOBBY
        label = _("Abandon") if alone else _("Abandon, if the others agree")
        buttons.append(Button(label, replace(tap.route, arg=_SURE), "danger"))
    if tap.is_moderator and list(table.people.values()) != [tap.user.id]:
        route = replace(tap.route, arg=_AS_MODERATOR)
        buttons.append(Button(_("End it now, as a moderator"), route, "danger"))
    if not buttons:
        raise Refusal("Only this table's players, or a moderator, can end it.")
    text = _("End **{table}** with no winner? It cannot be resumed.", table=literal(caption(table)))
    if table.rated and len(buttons) > 1:
        text += " " + _(
            "You play in this rated game, so ending it as a moderator counts as resigning."
        )
    await tap.reply(Screen(text, controls=[[*buttons, _cancel()]]))


async def _ask_if_sure(tap: Tap, consequence: str, label: str) -> None:
    sitting = await tap.read()
    sitting.seat_of(tap.user.id)
    button = Button(label, replace(tap.route, arg=_SURE), "danger")
    name = caption(sitting.table) if await tap.sees(sitting.table) else title_of(sitting.table)
    text = f"**{literal(name)}**\n{consequence}"
    await tap.reply(Screen(text, controls=[[button, _cancel()]]))


def _require_moderator(tap: Tap, sitting: Sitting) -> None:
    if not tap.is_moderator or sitting.table.guild_id != tap.interaction.guild_id:
        raise Refusal("That is for moderators: it needs **Manage Messages** or **Manage Server**.")
    if not sitting.table.is_open:
        raise Refusal("This table is already closed.")
