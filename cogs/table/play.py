"""The controls of a game: moves, the steps of a draft, private panels and hints."""

from dataclasses import replace
from typing import Any

import msgspec

from bot.people import queue
from bot.people.queue import Task
from bot.records.log import Mover
from bot.tables import drafts, moves, plan_editing
from bot.tables.loaded import LoadedTable
from bot.tables.moves import Mistimed, OutOfTurn
from cogs.board import tips
from cogs.discord_io.ids import Stamp
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, UnknownControl, Verb
from cogs.kit.alt_text import naming
from cogs.kit.screen import TURN, Button, Play, Screen
from cogs.me.queue import show_waiting
from cogs.table import plan_ahead
from cogs.widgets.buttons import skip_button
from cogs.wording.advice import hint_text
from cogs.wording.results import result_line
from cogs.wording.tables import FACES, names_at, picture_of, reader_at
from cogs.wording.telling import told
from locales import _, listing
from rules.phrase import Phrase


@tapped(Verb.PLAY)
async def play(tap: Tap, then: str, json: str) -> None:
    try:
        async with tap.change() as loaded:
            seat = moves.mover_seat(loaded, tap.user.id, tap.route.decision)
            tips.has_seen_board(loaded, tap.user.id)
            moves.play(loaded, seat, [_read_move(loaded, json)], Mover.PERSON)
    except OutOfTurn as early:
        early.move = _read_move(loaded, json)
        raise
    await _after_move(tap, loaded, then)


@tapped(Verb.PICK)
async def pick(tap: Tap, mark: str, step: str) -> None:
    async with tap.change() as loaded:
        seat = moves.mover_seat(loaded, tap.user.id, tap.route.decision)
        drafts.check_mark(loaded, seat, mark)
        tips.has_seen_board(loaded, tap.user.id)
        picked = FACES[loaded.table.game].pick(reader_at(loaded, tap.user.id), step)
        if isinstance(picked, Play):
            moves.play(loaded, seat, picked.moves, Mover.PERSON)
        else:
            drafts.save(loaded, seat, picked)
            tip = tips.for_panel(loaded, tap.user.id)
    if isinstance(picked, Play):
        await _after_move(tap, loaded, picked.then)
    else:
        await _show_panel(tap, loaded, TURN, tip)


@tapped(Verb.OPEN)
async def open_panel(tap: Tap, name: str) -> None:
    async with tap.change() as loaded:
        if loaded.state is None:
            raise UnknownControl
        if name == TURN or not loaded.table.has_played(tap.user.id):
            loaded.require_game()
        tips.has_seen_board(loaded, tap.user.id)
        tip = tips.for_panel(loaded, tap.user.id) if name == TURN else ""
    await _show_panel(tap, loaded, name, tip)


@tapped(Verb.DECLINE)
async def leave_order(tap: Tap, then: str, through_round: Number) -> None:
    async with tap.change() as loaded:
        plan_editing.pass_through(loaded, tap.user.id, through_round)
    await _after_move(tap, loaded, then)


@tapped(Verb.MENU)
async def unknown_choice(tap: Tap) -> None:
    if not tap.route.decision:
        raise UnknownControl
    (await tap.read()).seat_of(tap.user.id)
    raise Mistimed(Phrase("That choice is no longer on offer."), tap.route.table_id)


@tapped(Verb.HINT)
async def hint(tap: Tap) -> None:
    async with tap.change() as loaded:
        table, seat = loaded.table, drafts.seat_for_hint(loaded, tap.user.id)
    face, reader = FACES[table.game], reader_at(loaded, tap.user.id)
    advice = await tap.bot.computers.hint(loaded, seat, face.drafted(reader))
    plan, buttons = advice.line.moves, []
    if draft := face.draft_for(reader, plan):
        async with tap.change() as later:
            drafts.keep_hint(later, moves.mover_seat(later, tap.user.id, table.decision), draft)
        route = Verb.DO_THAT(drafts.draft_mark(draft), table=table.id, decision=table.decision)
        buttons.append(Button(_("Do that"), route, "primary"))
    elif len(plan) == 1:  # A control carries one move at most.
        buttons.append(Button(_("Do that"), Play(plan), "primary"))
    screen = Screen(hint_text(face, reader, advice), controls=[buttons, _queue_row(tap)])
    stamp = Stamp(table.id, table.decision)
    if tap.in_queue:  # It takes the queue's place, which must not be in two messages.
        await tap.reply(replace(screen, picture=picture_of(loaded)), stamp)
    else:
        await tap.note(screen, stamp, decision=table.decision)


@tapped(Verb.DO_THAT)
async def follow_hint(tap: Tap, mark: str) -> None:
    async with tap.change() as loaded:
        drafts.follow_hint(loaded, moves.mover_seat(loaded, tap.user.id, tap.route.decision), mark)
    await tap.reply(*_panel(tap, loaded, TURN))


async def catch_player_up(tap: Tap, mistimed: Mistimed) -> None:
    """Answer a late or early tap with fresh controls, or else with who is waited for."""
    tap = tap.at(mistimed.table_id)
    loaded = await tap.read()
    table, said = loaded.table, _(mistimed.phrase)
    note = FACES[table.game].private_note(reader_at(loaded, tap.user.id))
    if table.seat_of(tap.user.id) in [table.keeper(seat) for seat in loaded.to_act]:
        screen, stamp = _panel(tap, loaded, TURN, said, note)
        await tap.note(screen, stamp, in_place=True, decision=table.decision)
    elif tap.in_queue:
        await tap.finish(_lines(said, note))
    else:
        names = names_at(table)
        if table.has_offer_open:
            said += " " + _("Waiting for answers to the offer.")
        elif waiting := listing(names[seat] for seat in loaded.to_act):
            said += " " + _("Waiting for {names}.", names=waiting)
        move = mistimed.move if isinstance(mistimed, OutOfTurn) else None
        offer = plan_ahead.offer_instead(loaded, tap.user.id, move)
        screen = replace(offer, text=_lines(said, note, offer.text))
        await tap.note(screen, in_place=True, decision=table.decision)
    await tap.bot.scheduler.follow_up(mistimed.table_id, tap.interaction)


def _read_move(loaded: LoadedTable, json: str) -> Any:
    """Only one. Were a later move refused, that would tell what an earlier had uncovered, free."""
    try:
        [move] = loaded.moves(msgspec.Raw(json))
    except (msgspec.DecodeError, ValueError):
        raise UnknownControl from None
    return move


async def _after_move(tap: Tap, loaded: LoadedTable, panel: str) -> None:
    face, reader = FACES[loaded.table.game], reader_at(loaded, tap.user.id)
    if tap.in_queue:
        await _in_queue(tap, loaded)
    elif panel and face.needs_panel(reader, panel):
        # In this order the panel ends up below the board, even if that is posted anew.
        await tap.show()
        decision = loaded.table.decision if _may_revise(tap, loaded) else None
        await tap.note(*_panel(tap, loaded, panel), in_place=True, decision=decision)
    elif not tap.is_command:
        await tap.show()
        if not await plan_ahead.offer_after_move(tap, loaded):
            await tap.dismiss()
    elif reader.seat in loaded.to_act:  # Whoever types may be away from the board.
        await tap.show()
        await tap.note(*_panel(tap, loaded, TURN, _what_it_did(tap, loaded)), in_place=True)
    else:
        await tap.finish(
            _what_it_did(tap, loaded), beside=plan_ahead.buttons_for(loaded, tap.user.id)
        )


async def _in_queue(tap: Tap, loaded: LoadedTable) -> None:
    waiting = queue.waiting_at(loaded, tap.user.id)
    face, did = FACES[loaded.table.game], _what_it_did(tap, loaded)
    if not loaded.table.is_timed and not (waiting and _turn_goes_on(tap, loaded)):
        await queue.note_turn_alone(tap.bot.tables, tap.user.id, loaded.table.id)
        waiting = None
    if waiting and waiting.task in (Task.TURN, Task.OFFER):
        await tap.show()
        await show_waiting(tap, waiting, face.private_note(reader_at(loaded, tap.user.id)))
    else:
        ending = "" if loaded.table.is_open else result_line(loaded)
        planning_too = plan_ahead.buttons_for(loaded, tap.user.id)
        await tap.finish(_lines(did, ending), picture_of(loaded), beside=planning_too)


def _turn_goes_on(tap: Tap, loaded: LoadedTable) -> bool:
    return loaded.game.turn_goes_on(reader_at(loaded, tap.user.id).view)


def _may_revise(tap: Tap, loaded: LoadedTable) -> bool:
    """Whether the person has made a choice that they can change until the others have chosen."""
    seat = loaded.table.seat_of(tap.user.id)
    has_chosen = seat is not None and loaded.table.is_open and seat not in loaded.to_act
    return has_chosen and bool(loaded.game.legal_moves(loaded.view(seat)))


async def _show_panel(tap: Tap, loaded: LoadedTable, name: str, tip: str) -> None:
    """One that offers to change a choice goes when the others' moves make that untrue."""
    screen, stamp = _panel(tap, loaded, name, tip)
    if any(screen.controls) and _may_revise(tap, loaded):
        await tap.note(screen, stamp, in_place=True, decision=loaded.table.decision)
    else:
        await tap.reply(screen, stamp)


def _what_it_did(tap: Tap, loaded: LoadedTable) -> str:
    lines = [line for entry in loaded.new_entries for line in told(loaded, entry)]
    note = FACES[loaded.table.game].private_note(reader_at(loaded, tap.user.id))
    return _lines(*lines, note) or _("Done.")


def _panel(tap: Tap, loaded: LoadedTable, name: str, *preface: str) -> tuple[Screen, Stamp]:
    reader = reader_at(loaded, tap.user.id)
    with naming(reader.names):
        screen = FACES[loaded.table.game].panel(reader, name)
    describe = Button(_("Describe"), Verb.DESCRIBE(table=loaded.table.id), emoji="🗣️")
    row = [*_queue_row(tap), *([describe] if reader.worded else [])]
    controls = [*screen.controls, row]
    screen = replace(screen, text=_lines(*preface, screen.text), controls=controls)
    return screen, Stamp(loaded.table.id, loaded.table.decision, reader.draft)


def _queue_row(tap: Tap) -> list[Button]:
    back = Button(_("Overview"), Verb.QUEUE(table=tap.route.table_id))
    return [skip_button(tap.route.table_id), back] if tap.in_queue else []


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
