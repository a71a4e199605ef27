"""`/puzzle`, the ways to it, and the daily post."""

import pytest

from bot.delivery.puzzle_posts import PuzzlePosts
from bot.puzzles import choosing
from bot.puzzles.stock import first_puzzles
from bot.records.pace import DAY, HOUR, MINUTE
from cogs.club.puzzle import exercise_of
from tests.club import Control

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


async def stored_puzzle(club, shown):
    control = next(c for c in shown.controls if c.verb == "puzzle-try")
    puzzle_id = int((control.value or control.custom_id).split(":")[3].partition("|")[0])
    return await choosing.by_id(club.bot.tables, puzzle_id)


async def play(club, person, shown, which="best"):
    """At a puzzle of Honigtöpfchen, whose turn is one tap."""
    [move] = getattr((await stored_puzzle(club, shown)).puzzle, which)
    return await club.tap(person, shown, move.bee.title())


async def to_a_day_of(club, title):
    while title not in (shown := await club.type(club.gus, "puzzle")).text:
        await club.wait(DAY)
    return shown


async def turn_on(club):
    manager = club.member("Hal", manage_guild=True)
    return manager, await club.tap(manager, await club.type(manager, "settings"), "Post a daily")


async def test_all_get_one_puzzle_and_only_a_first_try_counts(club):
    first = await to_a_day_of(club, "Honigtöpfchen")
    await club.restart()
    shown = await club.type(club.ada.user, "puzzle")
    assert (shown.text, shown.alt) == (first.text, first.alt)
    assert "streak is 1 day" in (await play(club, club.ada.user, shown)).text
    assert "Not quite" in (await play(club, club.gus, first, "tempting")).text
    again = await club.type(club.gus, "puzzle")
    assert "for practice" in again.text
    answer = await play(club, club.gus, again)
    assert ("You found it" in answer.text, "streak" in answer.text) == (True, False)
    assert "Practice puzzle" in (await club.tap(club.gus, answer, "Another")).text
    assert "0 of 1 solved" in (await club.type(club.gus, "stats")).text
    assert "Streak: **1**" in (await club.type(club.gus, "stats", player=club.ada)).text


async def test_a_try_that_cannot_be_judged_neither_counts_nor_shows_the_answer(club):
    await to_a_day_of(club, "Alveola")
    async with club.bot.store.transaction() as db:
        path = "$.state.board.powers[#]"
        await db.execute("UPDATE puzzles SET record = json_insert(record, ?, 'look')", [path])
    shown = await club.type(club.gus, "puzzle")
    for label in ("Look", "Look through pile"):
        shown = await club.tap(club.gus, shown, label)
    assert "cannot judge" in shown.text
    assert ("**Best:**" in shown.text, "Show me" in shown.labels) == (False, True)
    assert "first try counts" in (await club.type(club.gus, "puzzle")).text


@pytest.mark.parametrize("game", first_puzzles())
async def test_learning_ends_with_a_puzzle_that_can_be_described_and_shown(club, game):
    await club.tap(club.ada, await club.type(club.ada, "reminders"), "Play without pictures")
    page = await club.type(club.ada, f"{game} rules")
    while "Try an easy puzzle" not in page.labels:
        assert not page.control("Next").disabled
        page = await club.tap(club.ada, page, "Next")
    shown = await club.tap(club.ada, page, "Try an easy puzzle")
    assert (await stored_puzzle(club, shown)).game == game
    described = await club.tap(club.ada, shown, "Describe")
    shown = await club.tap(club.ada, described, "Back to the controls")
    answer = await club.tap(club.ada, shown, "Show me")
    assert answer.text.index("**Tempting:**") < answer.text.index("**Best:**")


async def test_a_puzzle_that_is_still_in_stock_cannot_be_opened(club):
    shown = await club.tap(club.ada, await club.type(club.ada, "help"), "Today's puzzle")
    async with club.bot.store.reading() as db:
        [(id_,)] = await db.execute_fetchall("SELECT min(id) FROM puzzles WHERE given_on IS NULL")
    forged = Control("", f"puzzle-try:0:0:{id_}||show")
    assert "no longer exists" in (await club.tap(club.ada, shown, forged)).text


async def test_the_post_is_one_a_day_counts_solvers_and_gives_yesterdays_answer(club):
    await to_a_day_of(club, "Honigtöpfchen")
    await club.wait(HOUR)
    assert club.messages() == []
    manager, settings = await turn_on(club)
    [post] = club.messages()
    exercise = exercise_of(await stored_puzzle(club, post))
    answer = exercise.face.hint(exercise.reader, exercise.best)
    await club.wait(2 * HOUR)
    for person, which in ((club.ada, "best"), (club.ben, "tempting"), (club.cy, "best")):
        await play(club, person, await club.tap(person, post, "Try it"), which)
    await club.wait(2 * MINUTE)
    [edited] = club.messages()
    assert (edited.id, "2 people here" in edited.text) == (post.id, True)
    await club.wait(DAY)
    _old, new = club.messages()
    assert (answer in edited.text, answer in new.text, "solved" in new.text) == (False, True, False)
    assert "**Best:**" in (await club.tap(club.dee, new, "Explain")).text
    await club.tap(manager, settings, "Stop the daily puzzle")
    await club.wait(2 * DAY)
    assert (len(club.messages()), club.pings()) == (2, [])


async def test_an_outage_leaves_no_backlog(club):
    await club.wait(HOUR)
    await turn_on(club)
    await club.restart(downtime=HOUR)
    assert len(club.messages()) == 1
    await club.restart(downtime=5 * DAY)
    assert len(club.messages()) == 2


@pytest.mark.parametrize(("downtime", "sendings"), [(MINUTE, 2), (HOUR, 1)])
async def test_a_kill_before_the_post_is_recorded_does_not_double_it(
    club, monkeypatch, downtime, sendings
):
    """Soon afterwards it is sent with the same nonce, which Discord knows. Later it is not sent."""

    async def die(self, guild_id, post):
        club.bot.scheduler.running = False

    await club.wait(HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(PuzzlePosts, "_store", die)
        await turn_on(club)
    await club.restart(downtime=downtime)
    posts = [r for r in club.env.http_requests if r.path.endswith(f"{club.channel.id}/messages")]
    assert (len(posts), len({request.json["nonce"] for request in posts})) == (sendings, 1)
    await club.wait(DAY)
    assert len(club.messages()) == sendings + 1


async def test_a_refused_post_is_explained_and_tried_again_the_next_day(club):
    await club.wait(HOUR)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    manager, _settings = await turn_on(club)
    await club.wait(5 * HOUR)
    assert ("⚠️" in (await club.type(manager, "settings")).text, club.messages()) == (True, [])
    await club.wait(DAY)
    assert len(club.messages()) == 1


async def test_the_count_is_edited_once_an_hour_at_most_as_discord_caps_old_edits(club):
    await to_a_day_of(club, "Honigtöpfchen")
    await club.wait(HOUR)
    await turn_on(club)
    [post] = club.messages()
    await club.wait(2 * HOUR)
    counts = []
    for person in (club.ada, club.ben, club.cy):
        await play(club, person, await club.tap(person, post, "Try it"))
        await club.wait(10 * MINUTE)
        counts.append("1 person here" in club.messages()[0].text)
    await club.wait(HOUR)
    assert (counts, "3 people here" in club.messages()[0].text) == ([True] * 3, True)
