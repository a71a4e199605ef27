"""Review, Play on from here, Share, Describe and tips, for every game."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from bot.club import reviews
from bot.records.people import Viewer
from bot.tables.computers import Computers
from cogs.discord_io import limits
from cogs.kit.face import Face
from cogs.wording.tables import FACES
from rules.games import KEYS
from tests.cogs.club.games import change, played
from tests.playing import move, waiting_for
from tests.room import all_move, play_on


@pytest.mark.parametrize("game", KEYS)
async def test_a_review_is_private_kept_and_can_be_tried_again(club, monkeypatch, game):
    """Moves that are made at random soon include a slip."""
    if FACES[game].game.critic is None:
        pytest.skip("Play on from here needs a critic")
    table = await club.game(game, 2)
    await change(table, lambda loaded: play_on(loaded, 16))
    for person in (club.ada, club.ben):
        if await table.to_act():
            place = await table.place()
            await club.tap(person, await club.type(person, "table resign", channel=place), "Resign")
    final = await table.board()
    assert "those who played" in (await club.tap(club.gus, final, "Review")).text
    overview = await club.tap(club.ben, final, "Review")
    await club.restart()
    history = await club.type(club.ben, "history")
    with monkeypatch.context() as patch:
        patch.setattr(Computers, "ponder", lambda *_: pytest.fail("It was worked out again."))
        again = await club.tap(
            club.ben, history, next(c for c in history.controls if c.verb == "review")
        )
    assert (again.text, again.picture) == (overview.text, overview.picture)

    point = await club.tap(club.ben, again, "Turning point 1")
    assert "find a better one" in point.text
    assert "✅" not in point.text
    shown = await club.tap(club.ben, point, "Show me")
    assert shown.text.index("❌ **Your move:**") < shown.text.index("✅ **Better:**")
    ben = Viewer(club.ben.id, club.guild.id, frozenset({club.channel.id}))
    study = await reviews.study(club.bot.tables, ben, table.id)
    decision = study.decisions[int(point.control("Play on from here").custom_id.rpartition(":")[2])]
    record = (await club.type(club.ben, "stats")).text
    await club.tap(club.ben, point, "Play on from here")
    first = await club.newest_table()
    await club.tap(club.ben, point, "Play on from here")
    assert (await club.newest_table()).id == first.id
    assert "Practice" in (await first.board()).text
    practice = await club.newest_table()
    async with club.bot.store.reading() as db:
        loaded = await club.bot.tables.load(db, practice.id)
        opening = (await club.bot.tables.history(db, loaded)).opening
    assert loaded.game.view(opening, 1) == decision.view
    assert (loaded.table.people, loaded.table.rated) == ({1: club.ben.id}, False)
    place = await practice.place()
    await club.tap(club.ben, await club.type(club.ben, "table resign", channel=place), "Resign")
    assert (await club.type(club.ben, "stats")).text == record


async def test_a_review_runs_in_the_computers_process_and_a_game_needs_no_critic(club, monkeypatch):
    final = await (await played(club, "honigtoepfchen", 2)).board()
    overview = await club.tap(club.ada, final, "Review")
    assert overview.alt.startswith("Moves to spare")
    assert overview.labels == [*(f"Turning point {n}" for n in (1, 2, 3)), "Best move"]
    assert "✅ **Your move:**" in (await club.tap(club.ada, overview, "Best move")).text
    monkeypatch.setattr(FACES["honigtoepfchen"].game, "critic", None)
    plain = await club.tap(club.ben, final, "Review")
    assert (plain.picture, "judged only" in plain.text) == (None, True)


async def test_a_game_is_shared_once_as_an_animation_that_ends_on_its_result(club):
    final = await (await played(club, "honk", 2)).board()
    assert "Only those who played" in (await club.tap(club.gus, final, "Share")).text
    await club.tap(club.ada, final, "Share")
    assert "already" in (await club.tap(club.ben, final, "Share")).text
    [post] = [m for m in club.messages() if m.picture.startswith(b"GIF")]
    frames = [
        (frame.convert("RGB"), frame.info["duration"])
        for frame in ImageSequence.Iterator(Image.open(BytesIO(post.picture)))
    ]
    assert len(frames) > 20
    assert sum(duration for _, duration in frames) <= 20_000
    board = Image.open(BytesIO(final.picture)).convert("RGB").reduce(2)
    top = (frames[-1][0].height - board.height) // 2
    # An odd margin may be rounded either way.
    crops = [frames[-1][0].crop((0, y, board.width, y + board.height)) for y in (top, top + 1)]
    assert min(max(ImageStat.Stat(ImageChops.difference(c, board)).mean) for c in crops) < 8


@pytest.mark.parametrize("game", KEYS)
async def test_tips_come_once_each_and_can_be_turned_off(club, game):
    if type(FACES[game]).tips is Face.tips:
        pytest.skip("This game has no tips")
    table = await waiting_for(club, club.ada, game)
    await club.type(club.ben, "reminders")
    await club.tap(club.ben, await club.tap(club.ben, await table.board(), "More"), "No more tips")
    for _ in range(6):
        await move(table)
    ada, ben = (player.tips for player in (await table.loaded()).table.players)
    assert (len(ada) == len({*ada}) > 0, ben) == (True, [])


async def test_a_second_game_has_no_tips(club):
    await played(club, "honk", 2)
    assert "🎓" not in (await (await club.game("honk", 2)).board()).text


@pytest.mark.parametrize("game", KEYS)
async def test_describe_is_under_more_for_players_and_onlookers(club, game):
    board = await (await club.game(game, 2)).board()
    for person in (club.ada, club.gus):
        described = await club.tap(person, await club.tap(person, board, "More"), "Describe")
        assert (described.picture, len(described.text) >= len(board.alt)) == (None, True)


async def test_do_that_drafts_alveolas_hint_up_to_confirm(club):
    table = await club.game("alveola", 1, computers=1)
    hint = await club.tap(club.ada, await table.board(), "Hint")
    assert "Confirm" in (await club.tap(club.ada, hint, "Do that")).labels


async def test_people_who_wait_for_reviews_hold_no_place_that_a_move_needs(club, monkeypatch):
    monkeypatch.setitem(limits._MOST_AT_ONCE, "server", 2)
    over = await club.game("honk", 3)
    await change(over, all_move)
    for person in club.people[:2]:
        await club.tap(person, await club.type(person, "table resign"), "Resign")
    table = await waiting_for(club, club.eli, "honk")
    final, board = await over.board(), await table.board()
    *waiting, moved = await club.tap_together(
        *((person, final, "Review") for person in club.people[:3]),
        (club.eli, board, board.moves[0]),
    )
    assert moved is None or "too busy" not in moved.text
    assert (await table.loaded()).table.entries == 2
    assert not [answer for answer in waiting if "too busy" in answer.text]
