"""Taps that come together, and taps that no client would send, against the real process."""

import asyncio
from copy import copy

import pytest

from bot.records.pace import DAY, MINUTE
from cogs.alveola.draft import CONFIRM
from cogs.discord_io.verbs import Verb
from rules.games import KEYS
from tests.loopback.driver import controls, route
from tests.loopback.model import Control

pytestmark = pytest.mark.asyncio(loop_scope="module")


def by_people(table):
    return [(seat, moves) for seat, mover, moves in table.log if mover == "person"]


async def together(stage, *taps):
    """Send the taps at once, and wait until the bot has worked through all of them."""
    sent = await asyncio.gather(*(person.tap(shown, control) for person, shown, control in taps))
    # A tap goes to the database twice, which serves in order: later taps' answers are a fence.
    person, shown, _ = taps[0]
    fences = 0
    while fences < 3:
        answer = await stage.answer(await person.tap(shown, Control("", "join:999999:0:")))
        fences += "too busy" not in answer
    return sent


async def more(stage, table, person):
    _, board = await table.turn()
    return copy(await person.reply_to(await person.tap(board, "More")))


@pytest.mark.parametrize("game", KEYS)
async def test_twenty_identical_taps_play_one_move(stage, game):
    table = await stage.table(game)
    tap_once, repeated = table.tap, []

    async def tap_twenty_times(*choice):
        does = route(choice[2])
        # A turn that is built step by step is played by its last step.
        if does.verb != "play" and not does.arg.endswith(f"|{CONFIRM}"):
            return await tap_once(*choice)
        repeated.append(does)
        return (await together(stage, *[choice] * 20))[0]

    table.tap = tap_twenty_times
    await table.move()
    assert len(by_people(table)) == len(repeated) == 1


async def test_twenty_taps_on_undo_take_back_one_move(stage):
    table = await stage.table("honigtoepfchen", people=1)
    [ada] = table.people
    for _ in range(3):
        await table.move()
    moves = by_people(table)
    await together(stage, *[(ada, await more(stage, table, ada), "Undo")] * 20)
    assert by_people(table) == moves[:-1]
    await together(stage, (ada, await more(stage, table, ada), "Undo"))
    assert by_people(table) == moves[:-2]


@pytest.mark.parametrize("order", [1, -1])
async def test_join_and_start_have_one_winner(stage, order):
    table, late = stage.lobby(people=1, computers=1), stage.discord.person("Gus")
    [ada] = table.people
    await ada.command(table.channel, "honk new", computers=1)
    lobby = copy(await stage.discord.board(table.channel))
    sent = await together(stage, *[(late, lobby, "Join"), (ada, lobby, "Start")][::order])
    table.id = stage.ledger.table_in(table.channel)

    loaded = table.record
    [(dealt,)] = stage.ledger.rows(
        "SELECT json_array_length(state, '$.players') FROM openings WHERE table_id = ?", table.id
    )
    assert dealt == len(loaded.players)
    if loaded.seat_of(late.id) is None:
        assert "already started" in await stage.answer(sent[::order][0])
    else:
        table.people.append(late)
    await table.move()


@pytest.mark.parametrize("order", [1, -1])
async def test_undo_and_the_next_move_have_one_winner(stage, order):
    table = await stage.table()
    first, _ = await table.turn()
    while (await table.turn())[0] is first:
        await table.move()
    panel, moves = await more(stage, table, first), by_people(table)
    second, board, move = await table.choose()
    await together(stage, *[(first, panel, "Undo"), (second, board, move)][::order])
    played = (table.record.seat_of(second.id), route(move).arg.partition("|")[2])
    assert by_people(table) in (moves[:-1], [*moves, played])
    assert table.record.proposal is None
    await table.move()


async def test_a_move_and_its_deadline_have_one_winner(stage):
    table = await stage.table(pace="live")
    choice = await table.choose()
    await asyncio.gather(stage.skip(5 * MINUTE + 1), table.tap(*choice))
    await stage.eventually(lambda: by_people(table))
    await stage.settled(table)
    assert len(by_people(table)) == 1
    assert table.record.seat_of(choice[0].id) not in table.record.overdue


async def test_a_late_move_and_its_stand_in_have_one_winner(stage):
    table = await stage.table()
    late, board, move = await table.choose()
    [other] = set(table.people) - {late}
    await stage.skip(DAY + 1)
    [overdue] = await table.until(lambda: [b for b in table.boards() if controls(b, "stand-in")])
    await together(stage, (other, copy(overdue), "Computer plays"), (late, board, move))
    await stage.eventually(lambda: table.record.seat_of(other.id) in table.record.waits)
    # A turn of HONK! is one move, or two if the hand overflows, which a first hand cannot.
    assert len(table.log) == 2


async def test_malformed_ids_and_values_change_nothing(stage):
    table, other = await stage.table(), await stage.table()
    person, board = await table.turn()
    here = f"{table.id}:{table.record.decision}"
    junk = ["", "|", "-1", "9" * 30, "٣|٣", "|[]", '|[["feed",99,-1]]', '|[["take",{}]]', "\0%s{}"]
    ids = ["", ":::", "play", f"play:{'9' * 19}:1:", f"nonsense:{here}:", f"log:{other.id}:0:x"]
    ids += [f"{verb}:{here}:{arg}" for verb in ("play", "pick", "menu") for arg in junk]
    menu = next(control for control in board.controls if control.value)
    values = ["", "play", menu.value + " ", menu.value.replace(here, f"{other.id}:1")]
    taps = [(person, board, Control("", custom_id)) for custom_id in ids]
    taps += [(person, board, Control("", menu.custom_id, value)) for value in values]
    # Every verb there is, from someone who has no right to any change.
    watcher = stage.discord.person("Gus")
    taps += [
        (watcher, board, Control("", f"{verb}:{here}:{arg}"))
        for verb in sorted({*Verb} - {Verb.BOARD})
        for arg in junk[2:5]
    ]

    before = [(t.log, t.record.revision, t.record.messages) for t in (table, other)]
    for interaction in await together(stage, *taps):
        assert "went wrong" not in await stage.answer(interaction)
    assert [(t.log, t.record.revision, t.record.messages) for t in (table, other)] == before
    assert board.id in board.channel.messages


async def test_malformed_arguments_change_nothing(stage):
    table = await stage.table()
    person, board = await table.turn()
    typed = [
        ("honk new", {"pace": "glacial"}),
        ("honk new", {"level": "\0"}),
        ("honk new", {"computers": 99}),
        ("honk new", {"computers": -1}),
        ("table pace", {"to": "never"}),
        *(("honk feed", {"goose": text}) for text in ("", "٣" * 6000, "@everyone", "Z9")),
        *(("honk take", {"cards": text}) for text in ("", "9" * 6000, "\ud7ff **")),
    ]
    before = table.log, table.record.revision, stage.ledger.rows("SELECT max(id) FROM tables")
    for name, options in typed:
        answer = await stage.answer(await person.command(board.channel, name, **options))
        assert "went wrong" not in answer, (name, options)
    after = table.log, table.record.revision, stage.ledger.rows("SELECT max(id) FROM tables")
    assert after == before
