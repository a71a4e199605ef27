"""Every game and command in each language, and in one that shows what bypasses the catalogue."""

from contextlib import nullcontext
from random import Random

import pytest

from bot.records.log import Mover
from bot.records.pace import DAY, HOUR
from bot.tables import moves
from bot.tables.computers import Computers
from cogs.discord_io import message
from cogs.kit.face import Reader
from cogs.kit.screen import TURN
from cogs.kit.text import Names
from cogs.widgets.exercise import SHOW
from cogs.wording.tables import FACES
from locales import LANGUAGES, speaking
from rules.games import KEYS
from tests.club import NAMES, Shown
from tests.cogs.club.games import change
from tests.languages import PSEUDO, bypassing, lettered, pseudo_language
from tests.playing import move
from tests.room import play_on
from tests.specimens import face_of, pictures, seats_near, states

UNTRANSLATED = (
    *NAMES,
    *(face_of(key).title for key in KEYS),
    *("HONK", "Hal", "Tablebee", "UTC", "Europe", "Berlin", "games", "zorp"),
    *("English", "Deutsch", "Français"),
)
ENDING = (
    "forget",
    "resign",
    "leave",
    "abandon",
    "leave-lobby",
    "event-leave",
    "event-run",
    "settings",
)


@pytest.fixture(params=[*LANGUAGES[1:], PSEUDO])
def code(request, monkeypatch, nothing_is_drawn):
    """Nothing is drawn or thought about, and nothing may need cutting short for Discord."""

    async def at_once(self, job, *whose):
        return job()

    async def greedy(self, loaded, seat, level, budget=None):
        return loaded.game.greedy(loaded.view(seat), Random(0))

    def whole(text, limit):
        assert len(text) <= limit, text
        return text

    monkeypatch.setattr(Computers, "ponder", at_once)
    monkeypatch.setattr(Computers, "think", greedy)
    monkeypatch.setattr(message, "shorten", whole)
    with pseudo_language() if request.param == PSEUDO else nullcontext():
        yield request.param


class Tour:
    """Taps one control of each kind wherever it comes, and keeps all that was shown."""

    def __init__(self, club, code):
        self.club, self.code, self._texts, self._tapped = club, code, set(), set()
        club.languages[None] = code

    async def explore(self, person, shown, skip=()):
        self.note()
        for control in shown.controls if shown else ():
            is_page = control.verb in ("rules", "review", "reminders", "open")
            kind = (control.verb, is_page and (control.value or control.custom_id).split(":")[3])
            kind += (control.custom_id.endswith(SHOW),)
            is_final = control.verb in ENDING and ("sure" in control.custom_id or not shown.private)
            if not (kind in self._tapped or control.disabled or is_final or control.verb in skip):
                self._tapped.add(kind)
                stored = self.club.env.backend.messages[shown.channel_id]
                stored.setdefault(shown.id, shown.message)
                await self.explore(person, await self.club.tap(person, shown, control), skip)

    async def type(self, person, command, **options):
        await self.explore(person, await self.club.type(person, command, **options))

    def note(self):
        for stored in self.club.env.backend.messages.values():
            for shown in (Shown(self.club.env, m) for m in stored.values() if not m.type):
                self._texts |= {shown.text, shown.alt or "", *shown.labels, *shown.prompts}
                self._texts |= {control.description for control in shown.controls}

    def check(self):
        self.note()
        assert len(self._texts) > 60
        if self.code == PSEUDO:
            assert {t: w for t in self._texts if (w := bypassing(t, UNTRANSLATED))} == {}


def finish_quickly(loaded):
    """The computer makes most of the moves, so that a review has only a few to judge."""
    play_on(loaded, 12)
    while loaded.to_act:
        seat = loaded.to_act[0]
        moves.play(loaded, seat, loaded.game.greedy(loaded.view(seat), Random(0)), Mover.COMPUTER)


def control(shown, verb):
    return next(control for control in shown.controls if control.verb == verb)


@pytest.mark.parametrize("game", KEYS)
async def test_a_game_from_its_lobby_to_its_review(club, code, game):
    tour = Tour(club, code)
    await club.type(club.ada, f"{game} new", invite=club.ben, computers=seats_near(game, 3) - 2)
    table = await club.newest_table()
    await tour.explore(club.ben, await table.board())
    await tour.explore(club.ada, await table.board(), skip=["add-computer", "remove-computer"])
    await club.tap(club.ada, lobby := await table.board(), control(lobby, "start"))
    for _ in range(5):
        await move(table)
        tour.note()
    await club.wait(DAY + HOUR)
    for person in (club.ada, club.ben):
        await tour.explore(person, await table.board(), skip=["play", "pick", "replace", "undo"])
        await tour.type(person, "turns")
    await change(table, finish_quickly)
    await tour.explore(club.ada, await table.board())
    for command in ("history", "stats", "tables", "table log"):
        await tour.type(club.ada, command)
    tour.check()


async def test_the_shared_commands_and_an_event(club, code):
    tour, manager = Tour(club, code), club.member("Hal", manage_guild=True)
    for command in ("help", "privacy", "leaderboard", "settings", "board", "table undo"):
        await tour.type(manager, command)
    await club.type(club.ada, "reminders", zone="zorp", quiet="zorp")
    await club.type(club.ben, "reminders", zone="Europe/Berlin", quiet="22-7", away="3/4")
    await club.type(club.ben, "reminders", where="digest", away="3d")
    tour.note()
    await club.type(club.ada, "honk event", rounds=1)
    await tour.explore(club.ben, club.messages()[-1])
    await club.tap(club.ada, event := club.messages()[-1], control(event, "event-start"))
    await club.wait(2 * DAY)
    await tour.explore(club.ada, next(m for m in club.messages() if "event-" in str(m.controls)))
    await change(await club.newest_table(), play_on)
    await tour.type(club.ada, "stats")
    await club.type(club.ada, "honk league")
    await club.tap(club.ben, league := club.messages()[-1], control(league, "event-join"))
    await club.tap(club.ben, league, control(league, "event-rules"))
    tour.note()
    await club.tap(club.ada, league, control(league, "event-start"))
    league = [shown for shown in club.messages() if "event-run" in str(shown.controls)][-1]
    await club.tap(club.ben, league, control(league, "event-table"))
    tour.check()


async def test_public_messages_follow_the_server_or_the_opener_and_replies_the_person(club):
    club.languages |= {club.ada.id: "de", club.ben.id: "fr", club.cy.id: "ja"}
    await club.type(club.ada, "honk new")
    lobby = await (await club.newest_table()).board()
    assert "Beitreten" in lobby.labels
    assert (await club.tap(club.ben, lobby, "Starten")).text.startswith("Seul l’hôte")
    assert (await club.tap(club.cy, lobby, "Starten")).text.startswith("Only the host")
    manager = club.member("Hal", manage_guild=True)
    await club.tap(manager, await club.type(manager, "settings"), "Français")
    await club.type(club.ada, "honk new")
    assert "Rejoindre" in club.messages()[-1].labels


@pytest.mark.parametrize("game", KEYS)
def test_the_words_in_pictures_are_translated_and_can_be_read(code, game):
    face = FACES[game]
    with speaking(code):
        boards = (face.picture(face.game.view(state, None)) for state in states(face, 2)[:60:4])
        shown = [*boards, *(picture for _name, picture in pictures(face))]
        lines = lettered(*shown)
    if code == PSEUDO:
        assert {w for text, _ in lines for w in bypassing(text, UNTRANSLATED)} == set()
    else:
        assert [(text, size) for text, size in {*lines} if size < 30 and len(text) > 4] == []


@pytest.mark.parametrize("game", KEYS)
def test_what_a_seat_is_described_and_shown_does_not_change_with_what_it_cannot_know(code, game):
    face, names = FACES[game], Names(NAMES)
    if face.game.critic is None:
        pytest.skip("Only a critic can deal the secrets afresh")
    for state in states(face, seats_near(game, 3))[3:-1:9]:
        seat = face.game.to_act(state)[0]
        other = face.game.critic.imagine(face.game.view(state, seat), face.new_options(), Random(1))
        with speaking(code):
            one, another = (
                (face.describe(reader), face.panel(reader, TURN).text)
                for s in (state, other)
                for reader in [Reader(face.game.view(s, seat), seat, names, worded=True)]
            )
        assert one == another
        assert code != PSEUDO or not bypassing(" ".join(one), UNTRANSLATED)
