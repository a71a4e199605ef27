"""Which puzzle is given when, streaks, and the refilling of the stock."""

import pytest

from bot.delivery.puzzle_posts import PuzzlePosts
from bot.people import privacy
from bot.puzzles import choosing, posting, stock, tries
from bot.records.pace import DAY, HOUR, MINUTE
from bot.records.people import Span
from bot.store import puzzles as stored
from rules.contract import Refusal
from rules.games import game_for
from tests.room import ADA, BEN, CHANNEL, GUILD, START, exported


class AtOnce:
    async def when_idle(self, job):
        return job()


async def attempt(room, day, *, solved=True):
    room.now = START + day * DAY + DAY // 2
    puzzle = await choosing.todays(room.tables)
    return await tries.note(room.tables, ADA, GUILD, puzzle.id, solved=solved)


async def test_the_games_take_turns_and_an_empty_stock_leaves_no_day_without_a_puzzle(room):
    days = []
    for day in range(20):
        room.now = START + day * DAY
        days.append(await choosing.todays(room.tables))
        assert await choosing.todays(room.tables) == days[-1]
    games = [puzzle.game for puzzle in days]
    assert (len({*games[:3]}), games[:3]) == (3, games[3:6])
    assert len({puzzle.id for puzzle in days[:15]}) == 15


async def test_a_streak_is_of_first_tries_on_days_in_a_row(room):
    assert [await attempt(room, day) for day in (0, 1, 1, 2, 4)] == [1, 2, None, 3, 1]
    assert [await attempt(room, 5, solved=solved) for solved in (False, True)] == [0, None]
    assert await attempt(room, 6) == 1
    room.now += DAY
    assert await tries.record_of(room.tables, ADA) == (6, 5, 1, 3)
    room.now += DAY
    assert (await tries.record_of(room.tables, ADA)).streak == 0


async def test_a_day_that_the_bot_was_down_breaks_no_streak(room):
    await attempt(room, 0)
    room.tables.clocks.outages = [Span(START + DAY, START + 2 * DAY - MINUTE)]
    assert await attempt(room, 2) == 2


async def test_a_puzzle_counts_for_a_quarter_of_an_hour_after_its_day(room):
    puzzle = await choosing.todays(room.tables)
    for user_id, minutes, streak in ((ADA, 14, 1), (BEN, 15, None)):
        room.now = START + DAY + minutes * MINUTE
        assert await tries.note(room.tables, user_id, GUILD, puzzle.id, solved=True) == streak


async def test_practice_repeats_none_and_spoils_neither_today_nor_the_next_days(room):
    seen = [(await choosing.todays(room.tables)).id]

    async def try_another():
        seen.append((await choosing.another(room.tables, ADA)).id)
        await tries.note(room.tables, ADA, GUILD, seen[-1], solved=True)

    for _puzzle in range(11):  # Of fifteen, one is today's and one of each game is kept.
        await try_another()
    with pytest.raises(Refusal, match="a little later"):
        await try_another()
    for day in (1, 2, 3):
        room.now = START + day * DAY
        seen.append((await choosing.todays(room.tables)).id)
    assert len({*seen}) == 15
    assert (await tries.record_of(room.tables, ADA)).tried == 0


async def test_tries_are_exported_and_deleted(room):
    await attempt(room, 0)
    [own] = (await exported(room.tables, ADA))["puzzles"]
    assert (own["day"], own["solved"], own["streak"]) == ("2026-01-05", True, 1)
    await privacy.forget(room.tables, ADA)
    assert (await exported(room.tables, ADA))["puzzles"] == []


async def test_puzzles_are_made_only_once_one_has_been_taken_and_until_the_stock_is_full(room):
    making, game = stock.PuzzleMaking(room.tables, AtOnce()), game_for("honigtoepfchen")
    making.options[game.key] = game.options_type()

    async def state():
        async with room.tables.store.reading() as db:
            return await making.due_at(db), (await stored.stock(db)).get(game.key)

    assert await state() == (None, None)
    for day in range(3):
        await attempt(room, day)
    assert await state() == (0, stock.STOCK - 1)
    for _step in range(100):
        await making.do()
    assert await state() == (None, stock.STOCK)


async def test_a_clock_that_was_ahead_stops_no_post(room):
    await room.restart(at_hours=1000 * 24 + 12)
    await posting.turn_on(room.tables, GUILD, CHANNEL, "en")
    await PuzzlePosts(room.tables, room.wall).do()
    await room.restart(at_hours=12)
    await room.keep_at(PuzzlePosts(room.tables, room.wall), DAY)
    assert len(room.wall.standing) == 3  # The wrong day's, today's and tomorrow's.


async def test_a_day_that_a_wrong_clock_used_up_is_whole_when_it_comes(room):
    await attempt(room, 0)
    await room.restart(at_hours=3 * 24 + 12)
    await attempt(room, 3, solved=False)
    seen = await choosing.todays(room.tables)
    await room.restart(at_hours=13)
    assert [await attempt(room, day) for day in (1, 2, 3)] == [2, 3, 4]
    assert await choosing.todays(room.tables) != seen


async def test_making_does_not_rest_until_a_time_that_a_wrong_clock_gave(room, caplog):
    class Broken:
        async def when_idle(self, job):
            raise TimeoutError

    making, game = stock.PuzzleMaking(room.tables, Broken()), game_for("honigtoepfchen")
    making.options[game.key] = game.options_type()
    for day in (1000, 1001, 1002):
        await attempt(room, day)
    await making.do()
    assert "could be made" in caplog.text
    caplog.clear()
    async with room.tables.store.reading() as db:
        assert await making.due_at(db) == room.now + HOUR
        room.now = START
        assert await making.due_at(db) <= room.now
