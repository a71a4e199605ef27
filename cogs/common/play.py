"""The controls of a game: moves, the steps of a draft, private panels and hints."""

from dataclasses import replace
from typing import Any

import msgspec

from bot.records.log import Mover
from bot.tables import moves
from bot.tables.moves import Mistimed
from bot.tables.sitting import Sitting
from cogs.kit.ids import Stamp, draft_mark
from cogs.kit.screen import TURN, Button, Play, Screen
from cogs.kit.tables import FACES, names_at, reader_at
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import listed
from rules.contract import Refusal


@tapped("play")
async def play(tap: Tap) -> None:
    then, _, json = tap.route.arg.partition("|")
    async with tap.change() as sitting:
        seat = moves.mover_seat(sitting, tap.user.id, tap.route.decision)
        sitting.touch(tap.user.id)
        moves.play(sitting, seat, [_read_move(sitting, json)], Mover.PERSON)
    await _after_move(tap, sitting, then)


@tapped("pick")
async def pick(tap: Tap) -> None:
    mark, _, step = tap.route.arg.partition("|")
    async with tap.change() as sitting:
        seat = moves.mover_seat(sitting, tap.user.id, tap.route.decision)
        player = sitting.table.players[seat]
        if mark and mark != draft_mark(player.draft):
            raise Mistimed("That step was out of date. This is where you are.", sitting.table.id)
        sitting.touch(tap.user.id)
        picked = FACES[sitting.table.game].pick(reader_at(sitting, tap.user.id), step)
        if isinstance(picked, Play):
            moves.play(sitting, seat, picked.moves, Mover.PERSON)
        else:
            player.draft = picked
    if isinstance(picked, Play):
        await _after_move(tap, sitting, picked.then)
    else:
        await _show_panel(tap, sitting, TURN)


@tapped("open")
async def open_panel(tap: Tap) -> None:
    async with tap.change() as sitting:
        if sitting.state is None:
            raise UnknownControl
        sitting.require_game()
        sitting.touch(tap.user.id)
    await _show_panel(tap, sitting, tap.route.arg)


@tapped("decline")
async def leave_order(tap: Tap) -> None:
    then, _, through_round = tap.route.arg.partition("|")
    async with tap.change() as sitting:
        moves.set_order(sitting, tap.user.id, tap.number(through_round))
        sitting.touch(tap.user.id)
    await _after_move(tap, sitting, then)


@tapped("menu")
async def unknown_choice(tap: Tap) -> None:
    if not tap.route.decision:
        raise UnknownControl
    (await tap.read()).seat_of(tap.user.id)
    raise Mistimed("That choice is no longer on offer.", tap.route.table_id)


@tapped("hint")
async def hint(tap: Tap) -> None:
    async with tap.change() as sitting:
        table = sitting.table
        seat = moves.mover_seat(sitting, tap.user.id, table.decision)
        if not sitting.hints_allowed:
            raise Refusal("Hints are off at this table. `hints: True` opens one that has them.")
        if seat not in sitting.to_act:
            raise Mistimed("You have already made your move.", table.id)
        sitting.touch(tap.user.id)
    face, reader = FACES[table.game], reader_at(sitting, tap.user.id)
    plan = await tap.bot.computers.hint(sitting, seat, face.drafted(reader))
    text = f"💡 {face.hint(reader, plan)}"
    # A control carries one move at most.
    controls = [[Button("Do that", Play(plan), "primary")]] if len(plan) == 1 else []
    await tap.add(Screen(text, controls=controls), Stamp(table.id, table.decision))


async def catch_player_up(tap: Tap, mistimed: Mistimed) -> None:
    """Answer a late or early tap with fresh controls, or else with who is waited for."""
    tap = tap.at(mistimed.table_id)
    sitting = await tap.read()
    note = FACES[sitting.table.game].private_note(reader_at(sitting, tap.user.id))
    if sitting.table.seat_of(tap.user.id) in sitting.to_act:
        await _show_panel(tap, sitting, TURN, str(mistimed), note)
    else:
        names = names_at(sitting.table)
        waiting = listed(names[seat] for seat in sitting.to_act)
        if sitting.table.has_offer_open:
            waiting = "answers to the offer"
        lines = [f"{mistimed} Waiting for {waiting}." if waiting else str(mistimed), note]
        await tap.reply(Screen("\n".join(filter(None, lines))))
    await tap.bot.scheduler.follow_up(mistimed.table_id, tap.interaction)


def _read_move(sitting: Sitting, json: str) -> Any:
    """Only one. Were a later move refused, that would tell what an earlier had uncovered, free."""
    try:
        [move] = sitting.moves(msgspec.Raw(json))
    except (msgspec.DecodeError, ValueError):
        raise UnknownControl from None
    return move


async def _after_move(tap: Tap, sitting: Sitting, panel: str) -> None:
    face = FACES[sitting.table.game]
    reader = reader_at(sitting, tap.user.id)
    if panel and face.needs_panel(reader, panel):
        # In this order the panel ends up below the board, even if that is posted anew.
        await tap.show()
        await _show_panel(tap, sitting, panel)
    elif tap.is_command:
        events = [event for entry in sitting.new_entries for event in sitting.events(entry)]
        told = [*(face.tell(event, reader.names) for event in events), face.private_note(reader)]
        if reader.seat in sitting.to_act:  # Whoever types may be away from the board.
            await tap.show()
            await _show_panel(tap, sitting, TURN, *told)
        else:
            await tap.finish("\n".join(filter(None, told)) or "Done.")
    else:
        await tap.show()
        await tap.dismiss()


async def _show_panel(tap: Tap, sitting: Sitting, name: str, *preface: str) -> None:
    reader = reader_at(sitting, tap.user.id)
    screen = FACES[sitting.table.game].panel(reader, name)
    stamp = Stamp(sitting.table.id, sitting.table.decision, reader.draft)
    await tap.reply(replace(screen, text="\n".join(filter(None, [*preface, screen.text]))), stamp)
