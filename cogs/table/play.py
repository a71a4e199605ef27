"""The controls of a game: moves, the steps of a draft, private panels and hints."""

from dataclasses import replace
from typing import Any

import msgspec

from bot.people import queue
from bot.people.queue import Task
from bot.records.log import Mover
from bot.tables import drafts, moves
from bot.tables.loaded import Sitting
from bot.tables.moves import Mistimed
from cogs.board import tips
from cogs.board.live_board import result_line
from cogs.discord_io.ids import Stamp
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, UnknownControl, Verb
from cogs.kit.screen import TURN, Button, Play, Screen
from cogs.kit.text import listed
from cogs.me.queue import show_waiting
from cogs.widgets.buttons import skip_button
from cogs.wording.tables import FACES, names_at, picture_of, reader_at
from cogs.wording.telling import told
from locales import _
from rules.phrase import Phrase


@tapped(Verb.PLAY)
async def play(tap: Tap, then: str, json: str) -> None:
    async with tap.change() as sitting:
        seat = moves.mover_seat(sitting, tap.user.id, tap.route.decision)
        tips.has_seen_board(sitting, tap.user.id)
        moves.play(sitting, seat, [_read_move(sitting, json)], Mover.PERSON)
    await _after_move(tap, sitting, then)


@tapped(Verb.PICK)
async def pick(tap: Tap, mark: str, step: str) -> None:
    async with tap.change() as sitting:
        seat = moves.mover_seat(sitting, tap.user.id, tap.route.decision)
        drafts.check_mark(sitting, seat, mark)
        tips.has_seen_board(sitting, tap.user.id)
        picked = FACES[sitting.table.game].pick(reader_at(sitting, tap.user.id), step)
        if isinstance(picked, Play):
            moves.play(sitting, seat, picked.moves, Mover.PERSON)
        else:
            drafts.save(sitting, seat, picked)
            tip = tips.for_panel(sitting, tap.user.id)
    if isinstance(picked, Play):
        await _after_move(tap, sitting, picked.then)
    else:
        await tap.reply(*_panel(tap, sitting, TURN, tip))


@tapped(Verb.OPEN)
async def open_panel(tap: Tap, name: str) -> None:
    async with tap.change() as sitting:
        if sitting.state is None:
            raise UnknownControl
        if name == TURN or not sitting.table.has_played(tap.user.id):
            sitting.require_game()
        tips.has_seen_board(sitting, tap.user.id)
        tip = tips.for_panel(sitting, tap.user.id) if name == TURN else ""
    await tap.reply(*_panel(tap, sitting, name, tip))


@tapped(Verb.DECLINE)
async def leave_order(tap: Tap, then: str, through_round: Number) -> None:
    async with tap.change() as sitting:
        moves.set_order(sitting, tap.user.id, through_round)
    await _after_move(tap, sitting, then)


@tapped(Verb.MENU)
async def unknown_choice(tap: Tap) -> None:
    if not tap.route.decision:
        raise UnknownControl
    (await tap.read()).seat_of(tap.user.id)
    raise Mistimed(Phrase("That choice is no longer on offer."), tap.route.table_id)


@tapped(Verb.HINT)
async def hint(tap: Tap) -> None:
    async with tap.change() as sitting:
        table, seat = sitting.table, drafts.seat_for_hint(sitting, tap.user.id)
    face, reader = FACES[table.game], reader_at(sitting, tap.user.id)
    plan = await tap.bot.computers.hint(sitting, seat, face.drafted(reader))
    buttons = []
    if draft := face.draft_for(reader, plan):
        async with tap.change() as later:
            drafts.keep_hint(later, moves.mover_seat(later, tap.user.id, table.decision), draft)
        route = Verb.DO_THAT(drafts.draft_mark(draft), table=table.id, decision=table.decision)
        buttons.append(Button(_("Do that"), route, "primary"))
    elif len(plan) == 1:  # A control carries one move at most.
        buttons.append(Button(_("Do that"), Play(plan), "primary"))
    screen = Screen(f"💡 {face.hint(reader, plan)}", controls=[buttons, _queue_row(tap)])
    await tap.note(screen, Stamp(table.id, table.decision), decision=table.decision)


@tapped(Verb.DO_THAT)
async def follow_hint(tap: Tap, mark: str) -> None:
    async with tap.change() as sitting:
        drafts.follow_hint(
            sitting, moves.mover_seat(sitting, tap.user.id, tap.route.decision), mark
        )
    await tap.reply(*_panel(tap, sitting, TURN))


async def catch_player_up(tap: Tap, mistimed: Mistimed) -> None:
    """Answer a late or early tap with fresh controls, or else with who is waited for."""
    tap = tap.at(mistimed.table_id)
    sitting = await tap.read()
    table, said = sitting.table, _(mistimed.phrase)
    note = FACES[table.game].private_note(reader_at(sitting, tap.user.id))
    if table.seat_of(tap.user.id) in sitting.to_act:
        screen, stamp = _panel(tap, sitting, TURN, said, note)
        await tap.note(screen, stamp, in_place=True, decision=table.decision)
    elif tap.in_queue:
        await tap.finish(_lines(said, note))
    else:
        names = names_at(table)
        if table.has_offer_open:
            said += " " + _("Waiting for answers to the offer.")
        elif waiting := listed(names[seat] for seat in sitting.to_act):
            said += " " + _("Waiting for {names}.", names=waiting)
        await tap.note(Screen(_lines(said, note)), in_place=True, decision=table.decision)
    await tap.bot.scheduler.follow_up(mistimed.table_id, tap.interaction)


def _read_move(sitting: Sitting, json: str) -> Any:
    """Only one. Were a later move refused, that would tell what an earlier had uncovered, free."""
    try:
        [move] = sitting.moves(msgspec.Raw(json))
    except (msgspec.DecodeError, ValueError):
        raise UnknownControl from None
    return move


async def _after_move(tap: Tap, sitting: Sitting, panel: str) -> None:
    face, reader = FACES[sitting.table.game], reader_at(sitting, tap.user.id)
    if tap.in_queue:
        await _in_queue(tap, sitting)
    elif panel and face.needs_panel(reader, panel):
        # In this order the panel ends up below the board, even if that is posted anew.
        await tap.show()
        await tap.note(*_panel(tap, sitting, panel), in_place=True)
    elif not tap.is_command:
        await tap.show()
        await tap.dismiss()
    elif reader.seat in sitting.to_act:  # Whoever types may be away from the board.
        await tap.show()
        await tap.note(*_panel(tap, sitting, TURN, _what_it_did(tap, sitting)), in_place=True)
    else:
        await tap.finish(_what_it_did(tap, sitting))


async def _in_queue(tap: Tap, sitting: Sitting) -> None:
    waiting = queue.waiting_at(sitting, tap.user.id)
    face, did = FACES[sitting.table.game], _what_it_did(tap, sitting)
    if waiting and waiting.task in (Task.TURN, Task.OFFER):
        await tap.show()
        await show_waiting(tap, waiting, face.private_note(reader_at(sitting, tap.user.id)))
    else:
        ending = "" if sitting.table.is_open else result_line(sitting)
        await tap.finish(_lines(did, ending), picture_of(sitting))


def _what_it_did(tap: Tap, sitting: Sitting) -> str:
    lines = [line for entry in sitting.new_entries for line in told(sitting, entry)]
    note = FACES[sitting.table.game].private_note(reader_at(sitting, tap.user.id))
    return _lines(*lines, note) or _("Done.")


def _panel(tap: Tap, sitting: Sitting, name: str, *preface: str) -> tuple[Screen, Stamp]:
    reader = reader_at(sitting, tap.user.id)
    screen = FACES[sitting.table.game].panel(reader, name)
    describe = Button(_("Describe"), Verb.DESCRIBE(table=sitting.table.id), emoji="🗣️")
    row = [*_queue_row(tap), *([describe] if reader.worded else [])]
    controls = [*screen.controls, row]
    screen = replace(screen, text=_lines(*preface, screen.text), controls=controls)
    return screen, Stamp(sitting.table.id, sitting.table.decision, reader.draft)


def _queue_row(tap: Tap) -> list[Button]:
    back = Button(_("Overview"), Verb.QUEUE(table=tap.route.table_id))
    return [skip_button(tap.route.table_id), back] if tap.in_queue else []


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
