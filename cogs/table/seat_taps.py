"""The taps that take a seat, give one up, or end the table."""

from dataclasses import replace
from typing import Literal

from bot.records.table import Question, Status, Table
from bot.tables import lobby, seats, votes
from bot.tables.loaded import LoadedTable
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Sure, Verb
from cogs.kit.text import literal
from cogs.table.vote_taps import report
from cogs.widgets.confirm import SURE, confirm
from cogs.wording.tables import caption, title_of
from locales import _
from rules.contract import Refusal

_AS_MODERATOR = "moderator"


@tapped(Verb.TAKE_SEAT)
async def take_seat(tap: Tap) -> None:
    async with tap.change() as loaded:
        seats.take(loaded, tap.user)
    await tap.finish(_("You have taken the seat."))


@tapped(Verb.LEAVE, guarded=False)
async def leave(tap: Tap, sure: Sure = None) -> None:
    if not sure:
        table = (await tap.read()).table
        if table.status is Status.LOBBY:
            # Leaving a lobby that nobody else has joined would close it.
            alone = list(table.people.values()) == [tap.user.id] and await tap.sees(table)
            await tap.follow((Verb.ABANDON if alone else Verb.LEAVE_LOBBY)(table=table.id))
            return
        await _ask_if_sure(tap, _cost_of_leaving(table, tap.user.id), _("Leave the game"))
        return
    async with tap.change() as loaded:
        seats.give_to_computer(loaded, loaded.seat_of(tap.user.id), vacant=True)
    await tap.finish(_("You have left the game."))


@tapped(Verb.RESIGN, guarded=False)
async def resign(tap: Tap, sure: Sure = None) -> None:
    if not sure:
        await _ask_if_sure(tap, _("This counts as a loss, and you cannot come back."), _("Resign"))
        return
    async with tap.change() as loaded:
        seats.resign(loaded, loaded.seat_of(tap.user.id))
    await tap.finish(_("You have resigned."))


@tapped(Verb.ABANDON)
async def abandon(tap: Tap, how: Literal["", "sure", "moderator"] = "") -> None:
    if await _passed_to_event(tap, "table", tap.route.table_id):
        return
    if not how:
        await _offer_to_abandon(tap)
        return
    async with tap.change() as loaded:
        if how == _AS_MODERATOR:
            _require_moderator(tap, loaded)
            seats.end_as_moderator(loaded, tap.user.id)
        elif loaded.table.status is Status.LOBBY:
            lobby.close(loaded, tap.user.id)
        else:
            votes.ask_to_abandon(loaded, tap.user.id)
    await report(tap, loaded, _("The table is closed."), Question.ABANDON)


@tapped(Verb.FREE)
async def free_seat(tap: Tap, user_id: Number, sure: Sure = None) -> None:
    if await _passed_to_event(tap, "free", user_id):
        return
    _require_moderator(tap, loaded := await tap.read())
    if not sure and [*loaded.table.people.values()] == [user_id]:
        answer = (
            _("Free the seat, and end the table"),
            Verb.FREE(user_id, SURE, table=loaded.table.id),
        )
        await confirm(
            tap, _("No other person is playing, so freeing that seat ends the table."), answer
        )
        return
    async with tap.change() as loaded:
        seats.free_as_moderator(loaded, tap.user.id, user_id)
    if loaded.table.is_open:
        await tap.finish(_("The seat is free for anyone else to take."))
    else:
        await tap.finish(_("The table is closed."))


async def _passed_to_event(tap: Tap, action: str, subject: int) -> bool:
    """At an event's table, a moderator's powers are subject to the event's rules."""
    table = (await tap.read()).table
    if not (table.event_id and table.is_open and tap.is_moderator):
        return False
    await tap.follow(Verb.EVENT_RUN(table.event_id, action, subject))
    return True


def _cost_of_leaving(table: Table, user_id: int) -> str:
    if len(table.people) == 1:
        return _("No other person is playing, so this ends the game and counts as a loss.")
    if not table.terms.seats_reopen:
        return _("This counts as a loss, and you cannot come back.")
    text = _(
        "The computer will play your seat, and anyone may take it. "
        "This counts as a loss, unless you return with **Take a seat**."
    )
    if table.companions(user_id):
        text += " " + _("It also plays for the others on your phone, while you are gone.")
    if table.rated:
        text += " " + _("Once a move is made for you, you are rated last even if you come back.")
    return text


async def _offer_to_abandon(tap: Tap) -> None:
    loaded = await tap.read()
    table, answers = loaded.table, []
    if not table.terms.players_decide:
        votes.ask_to_abandon(loaded, tap.user.id)  # It says why not.
    if table.seat_of(tap.user.id) is not None:
        alone = len(table.people) == 1 or table.status is Status.LOBBY
        label = _("Abandon") if alone else _("Abandon, if the others agree")
        answers.append((label, Verb.ABANDON(SURE, table=table.id)))
    if tap.is_moderator and list(table.people.values()) != [tap.user.id]:
        route = Verb.ABANDON(_AS_MODERATOR, table=table.id)
        answers.append((_("End it now, as a moderator"), route))
    if not answers:
        raise Refusal("Only this table's players, or a moderator, can end it.")
    text = _("End **{table}** with no winner? It cannot be resumed.", table=literal(caption(table)))
    if table.rated and len(answers) > 1:
        text += " " + _(
            "You play in this rated game, so ending it as a moderator counts as resigning."
        )
    await confirm(tap, text, *answers)


async def _ask_if_sure(tap: Tap, consequence: str, label: str) -> None:
    loaded = await tap.read()
    loaded.seat_of(tap.user.id)
    name = caption(loaded.table) if await tap.sees(loaded.table) else title_of(loaded.table)
    text = f"**{literal(name)}**\n{consequence}"
    await confirm(tap, text, (label, replace(tap.route, arg=SURE)))


def _require_moderator(tap: Tap, loaded: LoadedTable) -> None:
    if not tap.is_moderator or loaded.table.guild_id != tap.interaction.guild_id:
        raise Refusal("That is for moderators: it needs **Manage Messages** or **Manage Server**.")
    if not loaded.table.is_open:
        raise Refusal("This table is already closed.")
