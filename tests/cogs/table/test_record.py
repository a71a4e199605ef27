"""The table says truly who did what, and tells whoever loses something."""

import json
from functools import partial

import pytest

from bot.records.pace import DAY, HOUR, MINUTE
from bot.records.table import Status
from bot.tables import lobby
from tests.cogs.club.games import change, played
from tests.playing import move, waiting_for
from tests.room import play_on

pytestmark = pytest.mark.usefixtures("host_begins")


@pytest.fixture
async def late(club):
    """Ada is overdue at a table with Ben."""
    table = await club.game("honk", 2)
    await club.wait(25 * HOUR)
    club.pings()
    return table


async def confirmed(club, person, command, label, **options):
    return await club.tap(person, await club.type(person, command, **options), label)


@pytest.mark.parametrize("way", ["Give seat to computer", "Open seat to a substitute"])
async def test_whoever_loses_their_seat_is_told_and_told_of_the_end(club, late, way):
    await club.tap(club.ben, await late.board(), way)
    if "substitute" in way:
        assert "open to others" in club.pings()[0].text
        await club.tap(club.cy, await late.board(), "Take a seat")
    [ping] = [ping for ping in club.pings() if ping.names == ("Ada",)]
    assert ping.text.startswith("You have lost your seat in HONK!")
    [note] = [m for m in club.messages(ping.channel_id) if m.text == ping.text]
    assert ("Take a seat" in note.labels) == ("computer" in way)
    await change(late, play_on)
    assert ["is over" in p.text for p in club.pings() if "Ada" in p.names] == [True]


async def test_a_turn_that_the_computer_plays_is_its_own_and_its_player_is_told(club, late):
    await club.tap(club.ben, await late.board(), "Computer plays this turn")
    assert "**Computer for Ada** took" in (await late.board()).text
    assert "The computer played your turn" in next(p.text for p in club.pings() if "Ada" in p.names)


async def test_the_computer_stands_in_for_one_turn_though_the_other_only_rolls_leaves(
    club, monkeypatch
):
    monkeypatch.setattr(lobby, "new_seed", lambda: "16")
    table = await club.game("honigtoepfchen", 2)
    [late] = await table.to_act()
    await club.wait(25 * HOUR)
    other = club.ada if late is club.ben else club.ben
    await club.tap(other, await table.board(), "Computer plays this turn")
    assert (await table.loaded()).table.entries == 2


async def test_waiting_longer_closes_an_opened_seat_again(club, late):
    await club.tap(club.ben, await late.board(), "Open seat to a substitute")
    opened = await late.board()
    await club.tap(club.ben, opened, "Wait longer")
    assert "No seat" in (await club.tap(club.cy, opened, "Take a seat")).text


async def test_whoever_resigns_has_resigned_everywhere_and_is_invited_again(club):
    table = await club.game("honk", 2)
    await confirmed(club, club.ben, "table resign", "Resign")
    final = await table.board()
    for shown in (final, await club.tap(club.ada, final, "Log")):
        assert "**Ben** resigned." in shown.text
    assert "Computer" not in final.text
    await club.tap(club.ada, final, "Rematch")
    assert (await (await club.newest_table()).loaded()).table.invited == [club.ben.id]


async def test_freeing_the_only_persons_seat_asks_and_a_freed_person_cannot_rejoin(club):
    moderator = club.member("Hal", manage_messages=True)
    table = await club.game("honk", 1, computers=1)
    question = await club.type(moderator, "table free", player=club.ada)
    assert "ends the table" in question.text
    assert (await table.loaded()).table.status is Status.PLAYING
    assert "closed" in (await club.tap(moderator, question, "Free the seat")).text
    waiting = await club.lobby("honk", 2)
    await club.type(moderator, "table free", player=club.ben)
    assert "cannot join again" in (await club.tap(club.ben, await waiting.board(), "Join")).text


async def test_a_turn_that_begins_just_before_a_long_absence_ends_gets_a_whole_period(club):
    await club.type(club.ben, "reminders", away="8 days")
    back = club.now + 8 * DAY
    await club.wait(8 * DAY - 10 * MINUTE)
    table = await club.game("honk", [club.ben, club.ada])
    assert (await table.loaded()).table.waits[0].deadline >= back + DAY - 10 * MINUTE


async def test_the_board_follows_a_new_nickname(club):
    table = await club.game("honk", 2)
    club.env.backend.guilds[club.guild.id].members[club.ada.id].nick = "Countess"
    await move(table)
    assert "**Countess**" in (await table.board()).text


async def test_commands_after_the_end_mean_the_game_just_played(club):
    await club.game("honeypot", [club.cy, club.dee])
    table = await played(club, "honeypot", 2)
    for _ in ("before a rematch", "with its lobby open"):
        assert "Honeypot \\#2" in (await club.type(club.ada, "table log")).text
        assert "This game is over" in (await club.type(club.ada, "table undo")).text
        assert "Final scores" in (await club.type(club.ada, "honeypot scores")).text
        await club.tap(club.ada, await table.board(), "Rematch")


async def test_each_reply_about_a_proposal_says_what_that_action_did(club):
    table = await club.game("honk", 3)
    await move(table)
    await club.type(club.ada, "table pace", to="relaxed")
    assert (await club.type(club.ada, "table undo")).text == "Your move is taken back."
    assert "Another proposal" in (await club.type(club.cy, "table pace", to="pause")).text
    await club.tap(club.ada, await table.board(), "Refuse")
    assert "**Ada** withdrew their proposal" in (await table.board()).text
    await confirmed(club, club.ben, "table abandon", "Abandon")
    assert "silence counts as yes for 🔴 **Ada**" in (await table.board()).text


async def test_an_undo_in_a_cooperative_game_says_nothing_of_ratings(club):
    table = await club.game("honigtoepfchen", 2)
    [mover] = await table.to_act()
    await move(table)
    await club.type(mover, "table undo")
    text = (await table.board()).text
    assert ("take back" in text, "rated" in text.lower()) == (True, False)


async def test_a_losing_team_came_second_of_two(club):
    table = await played(club, "alveola", 4, teams="Teams")
    loaded = await table.loaded()
    loser = club.people[loaded.game.outcome(loaded.state).places.index(3)]
    assert "2nd of 2 teams" in (await club.type(loser, "history")).text


async def test_an_export_during_a_game_has_the_moves_so_far_and_no_large_number(club):
    await move(await club.game("honk", 2))
    answer = await club.tap(club.ada, await club.type(club.ada, "privacy"), "Export")
    numbers = []
    file = club.env.backend.cdn.get(answer.payload["attachments"][0]["url"])
    data = json.loads(file, parse_int=lambda text: numbers.append(int(text)))
    assert (len(data["tables"][0]["moves"]), max(numbers) < 2**53) == (1, True)


async def test_a_typed_take_that_owes_a_discard_brings_its_menu(club):
    table = await waiting_for(club, club.ada, "honk")
    for _ in range(3):
        for person in (club.ada, club.ben):
            await club.type(person, "honk take", cards="red blue")
    answer = await club.type(club.ada, "honk take", cards="red green")
    assert ("discard" in answer.text, bool(answer.moves)) == (True, True)
    await change(table, partial(play_on, count=1))
    assert "**Ada** took 🍓🌱.\n> 🔴 **Ada** discarded" in (await table.board()).text


async def test_a_new_note_replaces_the_last_and_one_that_has_become_false_goes(club):
    table = await club.game("honk", 2)
    place = await table.place()

    def notes():
        stored = club.env.backend.messages[place.id].values()
        return sum(m.visible_to(club.ben.id) and not m.visible_to(None) for m in stored)

    board = await table.board()
    for _ in range(3):
        await club.tap(club.ben, board, board.moves[0])
    assert notes() == 1
    await move(table)
    assert notes() == 0
