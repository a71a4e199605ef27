"""Alveola through the simulated Discord, by commands and taps alone."""

import re

import pytest
from PIL import Image

# The first of these that a panel has is tapped; failing that, its first choice.
CLIMBER = ("Confirm", "Queen", "New worker", "up to level 5", "up to level 4", "up to level 3")
BUILDER = ("Confirm", "No bee")


def blank(*_):
    return Image.new("RGB", (8, 8))


@pytest.fixture
def no_drawing(monkeypatch):
    """Hundreds of pictures would be most of a whole game's time."""
    monkeypatch.setattr("render.alveola.board.draw", blank)
    monkeypatch.setattr("cogs.alveola.panels.draw_board", blank)
    for name in ("places", "ways", "labelled", "hornets"):
        monkeypatch.setattr(f"render.alveola.panels.{name}", blank)


async def finish_turn(club, person, shown, tastes):
    """Returns the text of the panel that was confirmed."""
    while True:
        liked = [c for taste in tastes for c in shown.moves if taste in c.label]
        control = (liked or shown.moves)[0]
        answer = await club.tap(person, shown, control)
        if control.label.startswith("Confirm"):
            return shown.text
        shown = answer


async def play_out(club, table, tastes):
    """Returns the text of the final board, and of each panel that was confirmed."""
    confirmed = []
    while waited_for := await table.to_act():
        confirmed.append(await finish_turn(club, waited_for[0], await table.board(), tastes))
    end = await table.board()
    assert "Rematch" in end.labels
    assert not end.moves
    if "Full result" in end.labels:
        end = await club.tap(club.ada, end, "Full result")
    return end.text, confirmed


def scores_in(text):
    """Each player's total, once it has been checked against its items."""
    lines = re.findall(r"(\w+)\*\*: \*\*(\d+)\*\* \((.*)\)", text)
    for _, total, items in lines:
        assert int(total) == sum(map(int, re.findall(r"\d+", items)))
    return {name: int(total) for name, total, _ in lines}


async def test_a_game_that_ends_with_the_queen(club, no_drawing):
    table = await club.game("alveola", 2)
    end, confirmed = await play_out(club, table, CLIMBER)
    assert "starts the last round" in confirmed[-2]
    assert "ends the game" in confirmed[-1]
    assert end.count("👑 4)") == 1
    assert len(scores_in(end)) == 2


async def test_a_game_that_ends_with_the_last_tile(club, no_drawing):
    table = await club.game("alveola", 3, introductory="Random layout and powers")
    end, confirmed = await play_out(club, table, BUILDER)
    assert len(confirmed) == 48
    assert "The tiles ran out" in end
    honey = sum(int(n) for text in confirmed for n in re.findall(r"\+(\d) 🍯", text))
    assert sum(scores_in(end).values()) == honey > 0


async def test_a_game_in_teams(club, no_drawing):
    table = await club.game("alveola", 4, teams="Teams")
    end, _ = await play_out(club, table, CLIMBER)
    scores = scores_in(end)
    teams = re.findall(r"🔴 \*\*(\w+)\*\* and 🍀 \*\*(\w+)\*\*: \*\*(\d+)", end)
    teams += re.findall(r"🟦 \*\*(\w+)\*\* and 💜 \*\*(\w+)\*\*: \*\*(\d+)", end)
    assert [int(total) for *_, total in teams] == [scores[a] + scores[b] for a, b, _ in teams]
    assert len(teams) == 2


async def test_a_typed_draft_is_private_and_outlasts_a_restart(club):
    table = await club.game("alveola", 2)
    [person], before = await table.to_act(), await table.board()
    value = next(iter(await club.suggestions(person, "alveola place", "where")))
    assert "does not fit" in (await club.type(person, "alveola place", where="1 a1 a2 a3")).text
    panel = await club.type(person, "alveola place", where=value.lower().replace(" ", ""))
    assert "Enlarge at" in panel.text
    assert panel.picture
    assert (await table.board()).picture == before.picture

    await club.restart()
    reopened = await club.tap(person, await table.board(), "Continue")
    assert reopened.text == panel.text
    await finish_turn(club, person, reopened, BUILDER)
    after = await table.board()
    assert f"{person.name}** enlarged at" in await table.whole_text()
    assert after.picture != before.picture


async def test_a_whole_turn_by_commands(club, no_drawing):
    table = await club.game("alveola", 2)
    for _ in range(2):
        await finish_turn(club, (await table.to_act())[0], await table.board(), BUILDER)
    [person] = await table.to_act()
    assert "Not enough flowers" in (await club.type(person, "alveola power", name="honey")).text
    await club.type(person, "alveola power", name="move a hornet")
    for command, option in (("hornet", "move"), ("place", "where"), ("bee", "move")):
        value = next(iter(await club.suggestions(person, f"alveola {command}", option)))
        await club.type(person, f"alveola {command}", **{option: value})
    text = await finish_turn(club, person, await club.type(person, "alveola turn"), BUILDER)
    assert re.search(r"(?s)Pay 2 🌸.*Send a hornet.*(Build|Enlarge).*Put a worker", text)
    assert await table.to_act() != [person]
