"""Nim through the whole bot. `adding.py` copies this file to where Nim is registered."""

import re
from functools import reduce
from operator import xor

from tests.playing import waiting_for

HOUR = 3600


def heaps(board):
    return {heap: int(n) for heap, n in re.findall(r"Heap (\w): (\d+) stone", board.alt)}


def is_lost(stones):
    """For whoever is to move, by Sprague and Grundy: a heap counts as its size modulo four."""
    return not reduce(xor, (count % 4 for count in stones.values()))


def leaving(stones, label):
    count, heap = re.search(r"Take (\d) from (\w)", label).groups()
    return stones | {heap: stones[heap] - int(count)}


async def play_out(club, table, winner):
    """The other player throws every win away. Returns each move, as the log should tell it."""
    told = []
    while waited_for := await table.to_act():
        [person], board = waited_for, await table.board()
        lost = {c.label: is_lost(leaving(heaps(board), c.label)) for c in board.moves}
        label = (max if person is winner else min)(lost, key=lost.get)
        await club.tap(person, board, label)
        told.append(f"**{person.name}** {label.replace('Take', 'took')}.")
    return told


async def test_a_rated_game_from_its_lobby_to_its_review(club):
    assert "Nim" in (await club.type(club.gus, "help")).text
    table = await club.lobby("nim", 2)
    lobby = await table.board()
    assert (lobby.alt, lobby.picture[:4]) == ("Nim: three heaps of stones.", b"\x89PNG")
    assert "three at most" in (await club.tap(club.gus, lobby, "Rules")).text
    await club.tap(club.ada, lobby, "Start")
    opening = await table.board()
    assert len(opening.moves) == 9
    told = await play_out(club, table, winner=club.ben)

    final = await table.board()
    assert "**Ben** wins!" in final.text
    assert heaps(final) == {"A": 0, "B": 0, "C": 0}
    # OpenSkill's Plackett-Luce moves two newcomers from 25 to 27.635 and 22.365, shown times 40.
    ranking = (await club.type(club.gus, "leaderboard", game="nim")).text
    assert re.findall(r"\*\*(\w+)\*\* · (\d+)", ranking) == [("Ben", "1105"), ("Ada", "895")]
    assert "1 win in 1 game" in (await club.type(club.ben, "stats")).text
    assert "Nim" in (await club.type(club.ada, "history")).text

    log = await club.tap(club.gus, final, "Log")
    assert told[-1] in log.text

    replay = await club.tap(club.gus, final, "Replay")
    assert heaps(replay) == heaps(opening)
    assert heaps(await club.tap(club.gus, replay, "Last")) == heaps(final)

    review = await club.tap(club.ada, final, "Review")
    assert re.search(r"[-−]1$", review.alt), "her chart must end on a loss"
    assert "Turning point 1" not in (await club.tap(club.ben, final, "Review")).labels

    await club.tap(club.ben, final, "Share")
    assert [m for m in club.messages() if m.picture and m.picture.startswith(b"GIF")]


async def test_a_typed_move_is_suggested_asked_about_and_taken_back(club):
    table = await waiting_for(club, club.ada, "nim")
    before = heaps(await table.board())
    suggested = await club.suggestions(club.ada, "nim take", "stones", "2")
    assert suggested == {f"2 {heap}": f"Take 2 from {heap}" for heap in "ABC"}
    assert "zorp" in (await club.type(club.ada, "nim take", stones="2 zorp")).text
    assert "one to three" in (await club.type(club.ada, "nim take", stones="4 B")).text
    question = await club.type(club.ada, "nim take", stones="heap C")
    assert question.labels == [f"Take {count} from C" for count in (1, 2, 3)]
    await club.type(club.ada, "nim take", stones="two stones from b")
    await club.restart()
    assert heaps(await table.board()) == before | {"B": before["B"] - 2}
    await club.type(club.ada, "table undo")
    assert (heaps(await table.board()), await table.to_act()) == (before, [club.ada])


async def test_whoever_is_waited_for_is_reminded(club):
    await waiting_for(club, club.ben, "nim")
    await club.wait(HOUR)
    club.pings()
    await club.wait(12 * HOUR)
    [reminder] = club.pings()
    assert (reminder.names, "Nim" in reminder.text) == (("Ben",), True)


async def test_the_hard_computer_hints_punishes_a_slip_and_offers_it_again(club):
    table = await club.lobby("nim", 1, computers=1, level="hard")
    await club.tap(club.ada, await club.tap(club.ada, await table.board(), "Seats"), "Ada starts")
    await club.tap(club.ada, await table.board(), "Start")
    board = await table.board()
    assert not is_lost(heaps(board)), "this seed's game is not one that Ada can win"
    hint = await club.tap(club.ada, board, "Hint")
    assert is_lost(leaving(heaps(board), hint.text))
    await club.tap(club.ada, hint, "Do that")
    slipped_at = heaps(await table.board())
    assert sum(slipped_at.values()) < sum(leaving(heaps(board), hint.text).values())
    await play_out(club, table, winner=None)
    final = await table.board()
    assert "bot** wins!" in final.text

    review = await club.tap(club.ada, final, "Review")
    point = await club.tap(club.ada, review, "Turning point 1")
    assert heaps(point) == slipped_at
    await club.tap(club.ada, point, "Play on from here")
    assert heaps(await (await club.newest_table()).board()) == slipped_at


async def test_an_option_reaches_the_rules(club):
    table = await club.lobby("nim", 2, last_loses="It loses")
    assert "The last stone loses" in (await table.board()).text
    await club.tap(club.ada, await table.board(), "Start")
    told = await play_out(club, table, winner=club.ada)
    other = "Ben" if told[-1].startswith("**Ada**") else "Ada"
    assert f"**{other}** wins!" in (await table.board()).text


async def test_a_tournament_runs_to_its_champion(club):
    await club.type(club.ada, "nim event", rounds=2, name="Stones")
    await club.tap(club.ben, club.messages()[-1], "Join")
    await club.tap(club.ada, club.messages()[-1], "Start")
    for _ in range(2):
        await play_out(club, await club.newest_table(), winner=club.ben)
    [final] = [message for message in club.messages() if "Stones" in message.text]
    assert final.text.startswith(f"🏆 Champion of Nim: {club.ben.mention}\n")
    assert "1 title as Champion" in (await club.type(club.ben, "stats")).text
