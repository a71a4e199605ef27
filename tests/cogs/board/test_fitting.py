"""A board fits a phone's screen, by the estimate that the demo's browser test checks."""

from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations
from random import Random

import pytest

from bot.delivery.contents import BoardFacts
from bot.records.log import Mover
from bot.records.people import User
from bot.tables import lobby, moves
from cogs.board import height
from cogs.board.fitting import Line, Rank, Space, fitting, written
from cogs.board.live_board import board_screen
from cogs.kit.screen import Menu, Open, Route
from cogs.kit.text import folded
from cogs.wording.results import result_line
from cogs.wording.tables import names_at, picture_of
from locales import speaking
from rules.games import KEYS, game_for
from tests.cogs.club.games import change
from tests.room import ADA, BEN, CY, DEE, ELI, play_on
from tests.specimens import face_of

LANGUAGES = ("en", "de", "fr")
PING = "Your turn in Honigtöpfchen · <@1>\n"


async def fullest(room, key):
    """The table, with a person in every seat, as it begins."""
    face_of(key)
    seats = game_for(key).seat_counts[-1]
    table_id = await room.lobby([ADA, BEN, CY, DEE, ELI][:seats], key)
    if seats == 6:
        await room.apply(table_id, lobby.join, User(6, "Ferdinand"))
    return await room.apply(table_id, lobby.start, ADA)


def boards(loaded, every):
    """Of a game played at random, each with up to 24 entries to recap."""
    while loaded.table.is_open:
        yield BoardFacts(loaded, loaded.new_entries[-24:], [])
        play_on(loaded, every, seed=loaded.table.entries)
    yield BoardFacts(loaded, loaded.new_entries[-24:], [])


def px(screen):
    parts = height.of_text(screen.text), height.of_picture(screen.picture)
    return sum(parts) + height.of_controls(screen.controls)


def lookalikes(labels):
    pairs = combinations(labels, 2)
    return [pair for pair in pairs if SequenceMatcher(None, *map(folded, pair)).ratio() >= 0.8]


def labels_of(screen):
    """Moves are left out, as they may rightly differ by one letter or number."""
    for control in screen.controls:
        if isinstance(control, Menu):
            yield control.prompt
        else:
            yield from (b.label for b in control if isinstance(b.does, Route | Open))


def test_labels_that_differ_by_an_ending_look_alike():
    assert lookalikes(["My turn", "Rules", "My turns"]) == [("My turn", "My turns")]
    assert lookalikes(["Mein Zug", "Meine Züge"])


@pytest.mark.parametrize("key", KEYS)
async def test_the_fullest_table_fits_with_what_must_be_read_and_no_labels_alike(room, key):
    loaded = await fullest(room, key)
    opening = picture_of(loaded)
    drawn = opening.draw().height
    assert opening.height in (None, drawn)
    for facts in boards(loaded, every=7):
        for language in LANGUAGES:
            with speaking(language):
                screen = board_screen(facts, PING)
                if loaded.table.is_open:
                    must = face_of(key).prompt(loaded.view(None), names_at(loaded.table))
                else:
                    must = result_line(loaded)
            assert must.partition("\n-# ")[0] in screen.text
            screen = replace(screen, picture=replace(screen.picture, height=drawn))
            assert px(screen) <= height.SCREEN, screen.text
            assert not lookalikes(labels_of(screen))


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_choices_about_a_late_player_fold_into_a_menu(room, language):
    face_of("honk")
    await room.game([ADA, BEN, CY, DEE, ELI])
    await room.until(25)
    with speaking(language):
        screen = board_screen(await room.boards.facts(room.table_id))
    assert px(screen) <= height.SCREEN, screen.text
    assert not lookalikes(labels_of(screen))
    choices = [c for menu in screen.controls if isinstance(menu, Menu) for c in menu.choices]
    verbs = [choice.does.verb for choice in choices if isinstance(choice.does, Route)]
    assert verbs == ["wait", "stand-in", "replace", "replace", "abandon"]


def test_the_latest_of_the_past_gets_room_after_what_happened_to_the_reader():
    lines = [
        Line("one", Rank.RECAP, is_told=True),
        Line("you lost", Rank.PERSONAL, is_told=True),
        Line("three", Rank.RECAP, is_told=True),
        Line("four", Rank.RECAP, is_told=True),
        Line("Move!"),
    ]

    def shown(px):
        return written(lines, fitting(lines, Space(px, 2000)))

    assert shown(0) == "Move!"
    assert shown(60) == "> … you lost\n\nMove!"
    assert shown(80) == "> … you lost\n> … four\n\nMove!"
    assert shown(200) == "> one\n> you lost\n> three\n> four\n\nMove!"


async def test_a_worker_that_was_eaten_is_told_however_much_has_happened_since(room):
    loaded = await fullest(room, "alveola")
    game, face, rng = loaded.game, face_of("alveola"), Random(3)
    victim = None
    while victim is None or loaded.to_act != (victim,):
        [seat] = loaded.to_act
        legal = game.legal_moves(loaded.view(seat))
        events = ((m, e) for m in legal[:60] for e in game.play(loaded.state, seat, m).events)
        bites = [(m, e) for m, e in events if getattr(e, "victim", None) == (seat - 1) % 4]
        if bites and victim is None:
            (move, bite), victim, since = bites[0], (seat - 1) % 4, len(loaded.new_entries)
        else:
            move = rng.choice(legal[:8])
        moves.play(loaded, seat, [move], Mover.PERSON)
    with speaking("fr"):
        text = board_screen(BoardFacts(loaded, loaded.new_entries[since:], []), PING).text
        assert face.tell(bite, names_at(loaded.table)) in text
    assert text.count("\n> ") < len(loaded.new_entries) - since


async def test_what_is_cut_is_one_tap_away(club):
    table = await club.game("honeypot", 6)
    await change(table, lambda loaded: play_on(loaded, 42))
    board = await table.board()
    recap = await club.tap(club.gus, board, "Recap")
    assert recap.text.count("\n> ") > board.text.count("\n> ") + 3
    assert "Rated" in recap.text

    await change(table, play_on)
    board = await table.board()
    assert "🏆" in board.text
    result = await club.tap(club.ada, board, "Full result")
    assert result.text.count("Intel") >= 6
    assert "Ratings" in result.text
