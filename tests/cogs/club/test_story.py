"""The log and the replay."""

import re
from functools import partial
from io import BytesIO

import pytest
from PIL import Image

from bot.records.people import User
from bot.tables import seats
from cogs.club.replay import _menus
from cogs.club.story import Turn
from cogs.wording.tables import FACES, names_at
from render.kit.encoding import drawn
from rules.games import KEYS, game_for
from tests.club import Control
from tests.cogs.club.games import change, played
from tests.room import play_on


async def whole_log(club, person, page):
    texts = [page.text]
    while page.labels and not re.search(r"Page (\d+) of \1$", page.text):
        page = await club.tap(person, page, "Next")
        texts.append(page.text)
    return "\n".join(texts)


def pixels(file):
    """Two processes need not compress a picture to the same bytes."""
    return Image.open(BytesIO(file)).convert("RGB").tobytes()


@pytest.mark.parametrize("game", KEYS)
async def test_a_finished_game_can_be_read_and_replayed(club, game):
    table = await club.game(game, 2)
    opening = (await table.loaded()).state
    states = await change(table, play_on)
    loaded, face, final = await table.loaded(), FACES[game], await table.board()
    async with club.bot.store.reading() as db:
        entries = (await club.bot.tables.history(db, loaded)).entries
    names = names_at(loaded.table)
    told = [[face.tell(event, names) for event in loaded.events(entry)] for entry in entries]

    log = await whole_log(club, club.gus, await club.tap(club.gus, final, "Log"))
    place = 0
    for sentence in (sentence for entry in told for sentence in entry):
        place = log.index(sentence, place) + len(sentence)

    def picture(state):
        view, outcome = loaded.game.view(state, None), loaded.game.outcome(state)
        return pixels(
            drawn((face.final_picture(view, outcome) if outcome else face.picture(view)).draw)
        )

    after_turn = [opening] + [s for s, said in zip(states, told[1:], strict=True) if any(said)]
    # A player too gets the spectator's pictures.
    shown = await club.tap(club.ada, final, "Replay")
    assert pixels(shown.picture) == picture(opening)
    for label, turn in [("Next", 1), ("Turn 5", 5), ("Back", 4), ("Last", -1), ("First", 0)]:
        shown = await club.tap(club.ada, shown, label)
        assert pixels(shown.picture) == picture(after_turn[turn])
    shown = await club.tap(club.ada, shown, "Next")
    assert f"**Turn 1** of {len(after_turn) - 1}\n" in shown.text
    assert (await table.board()).picture == final.picture


async def test_a_running_games_log_opens_at_its_end(club):
    table = await club.game("honigtoepfchen", 2)
    await change(table, partial(play_on, count=30))
    page = await club.tap(club.gus, await club.type(club.gus, "table log"), "Honig")
    assert re.search(r"`30` [^`]*\n-# Page ([2-9]) of \1$", page.text)
    assert "`1` " in (await club.tap(club.gus, page, "First")).text
    replay = Control("", f"replay:{table.id}:0:")
    assert "once it is over" in (await club.tap(club.ada, page, replay)).text


async def test_a_secret_move_leaves_no_trace_in_the_log(club):
    table = await club.game("honeypot", 3)
    before = await club.type(club.ben, "table log")
    await change(table, partial(play_on, count=2))
    assert (await table.loaded()).table.entries == 3
    assert (await club.type(club.ben, "table log")).text == before.text


async def test_the_log_names_whoever_sat_there_at_the_time(club):
    table = await club.game("honigtoepfchen", 2)

    def swap_halfway(loaded):
        play_on(loaded, 3)
        seats.give_to_computer(loaded, 0, vacant=True)
        play_on(loaded, 3)
        seats.take(loaded, User(club.cy.id, "Cy"))
        play_on(loaded, 3)

    await change(table, swap_halfway)
    page = await club.type(club.gus, "table log")
    page = await club.tap(club.gus, page, Control("", f"log:{table.id}:0:0"))
    log = await whole_log(club, club.gus, page)
    assert log.index("**Ada**") < log.rindex("**Cy**")
    assert log.rindex("**Ada**") < log.index("**Cy**")


@pytest.mark.parametrize("length", [1, 25, 26, 49, 200, 500])
def test_any_turn_is_two_picks_away(length):
    story = [Turn(type("Entry", (), {"seat": None}), None, "")] * length

    def offered(current):
        menus = list(_menus(1, story, current))
        assert all(len(menu.choices) <= 25 for menu in menus)
        return {int(choice.does.arg) for menu in menus for choice in menu.choices}

    assert set().union(*map(offered, offered(0))) == set(range(length))


async def test_changed_rules_are_explained(club, monkeypatch):
    table = await played(club, "honk", 2)
    final = await table.board()
    shown = await club.tap(club.ada, final, "Replay")

    async def rewrite(query):
        async with club.bot.store.transaction() as db:
            await db.execute(query)

    await rewrite("UPDATE log SET seat = 1 - seat WHERE number = 1")
    assert "rules have been corrected" in (await club.tap(club.ada, shown, "Next")).text
    monkeypatch.setattr(type(game_for("honk")), "version", 99)
    answer = await club.tap(club.ada, final, "Replay")
    assert "rules have been corrected" in answer.text
    assert "goes first" in (await club.tap(club.ada, answer, "Log")).text
    await rewrite("""UPDATE log SET events = '[{"type": "gone"}]'""")
    assert "earlier version" in (await club.tap(club.ada, final, "Log")).text


async def test_odd_pages_and_lobbies(club):
    lobby = await club.lobby("honk", 2)
    assert "nothing to show" in (await club.type(club.ada, "table log")).text
    await club.tap(club.ada, await lobby.board(), "Start")
    await change(lobby, play_on)
    final = await lobby.board()
    for verb in ("log", "replay"):
        assert "🏆" in (await club.tap(club.ada, final, Control("", f"{verb}:1:0:99999"))).text
        assert "not know" in (await club.tap(club.ada, final, Control("", f"{verb}:1:0:-1"))).text
