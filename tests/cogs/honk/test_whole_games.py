"""HONK! through the simulated Discord, by commands and taps alone."""

import re
from collections import Counter

import pytest


async def tap_a_move(club, table, person):
    """Tap the first move on the board, and return its label."""
    board = await table.board()
    answer = await club.tap(person, board, board.moves[0])
    assert answer is None or answer.labels == ["Plan ahead"]
    return board.moves[0].label


async def type_a_move(club, person):
    """Send the first move that autocomplete suggests, and return its label."""
    for command, option in (("feed", "goose"), ("take", "cards"), ("discard", "cards")):
        if offers := await club.suggestions(person, f"honk {command}", option):
            value, label = next(iter(offers.items()))
            await club.type(person, f"honk {command}", **{option: value})
            return label
    raise AssertionError("nothing was suggested")


@pytest.mark.parametrize(("players", "geese", "golden_eggs"), [(2, 16, 6), (5, 32, 15)])
async def test_a_whole_game_with_a_restart_in_the_middle(club, players, geese, golden_eggs):
    table = await club.game("honk", players)
    fed, points, golden = Counter(), Counter(), 0
    moves = 0
    while waited_for := await table.to_act():
        [person], before = waited_for, await table.board()
        moves += 1
        if moves == geese:
            await club.restart()
        if moves % 5 == 0:
            label = await type_a_move(club, person)
        else:
            label = await tap_a_move(club, table, person)
        assert (await table.board()).picture != before.picture

        if meal := re.search(r"([\w-]+) \(\w\): \d eggs?(?: \+ (\d+) golden)?", label):
            fed[person.name, meal[1]] += 1
            points[person.name] += fed[person.name, meal[1]]
            golden += int(meal[2] or 0)

    assert fed.total() == geese
    assert golden == golden_eggs
    end = await table.board()
    assert "Rematch" in end.labels
    assert not end.moves
    scores = await table.whole_text()
    for person in club.people[:players]:
        line = re.search(rf"{person.name}\*\*: \*\*(\d+)\*\* = (\d+) eggs?([^,\n]*)", scores)
        values = [int(value) for value in re.findall(r"\d", line[3])]
        assert int(line[2]) == points[person.name]
        assert int(line[1]) == points[person.name] + sum(values)
        golden -= len(values)
    assert golden == 0


async def test_a_full_hand_is_discarded_by_menu_or_by_command(club):
    table = await club.game("honk", 2)
    [first] = await table.to_act()
    second = club.ben if first is club.ada else club.ada
    for _ in range(7):
        [person] = await table.to_act()
        reply = await club.type(person, "honk take", cards="Blue & red")
    assert "Now discard 1 card" in reply.text
    assert {control.label for control in reply.moves} == {"🍓 red", "💧 blue"}
    assert "discard 1 card" in (await table.board()).text
    assert "do not hold" in (await club.type(first, "honk discard", cards="green")).text
    assert (await club.tap(first, await table.board(), "🍓 red")).labels == ["Plan ahead"]
    await club.type(second, "honk take", cards="yg")
    await club.type(second, "honk discard", cards="💧")
    assert "discarded 💧." in (await table.board()).text
    assert await table.to_act() == [first]


async def test_a_typed_mistake_is_explained_and_changes_nothing(club):
    table = await club.game("honk", 2)
    [person], before = await table.to_act(), await table.board()
    assert "different colours" in (await club.type(person, "honk take", cards="red red")).text
    assert "short" in (await club.type(person, "honk feed", goose="a")).text
    assert "not a free goose" in (await club.type(person, "honk feed", goose="z")).text
    assert (await table.board()).picture == before.picture


async def test_one_card_is_answered_with_a_button_for_each_second(club):
    table = await club.game("honk", 2)
    [person] = await table.to_act()
    question = await club.type(person, "honk take", cards="red berry")
    assert await table.to_act() == [person]
    await club.tap(person, question, "🍓 red + 💧 blue")
    assert "took 🍓💧." in (await table.board()).text


async def test_a_golden_eggs_value_is_told_privately(club):
    table = await club.game("honk", 2)
    label = ""
    while "golden" not in label:
        [person] = await table.to_act()
        label = await tap_a_move(club, table, person)
    board = await table.board()
    panel = await club.tap(person, board, "My golden eggs")
    assert re.search(r"worth [123]", panel.text)
    assert panel.picture
    [rival] = await table.to_act()
    assert "no golden eggs" in (await club.tap(rival, board, "My golden eggs")).text
    assert "worth" not in board.text + board.alt
