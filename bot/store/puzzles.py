"""Queries on puzzles, on people's tries, and on servers' daily posts."""

import hashlib
from typing import Any

import msgspec

from bot.records.puzzles import PRACTICE, PuzzlePost, StoredPuzzle, Try
from bot.store.database import Db, as_json, lookup, rows
from rules.games import game_for
from rules.puzzles import Puzzle

_TRY = "SELECT day, puzzle_id, guild_id, solved, streak FROM puzzle_tries WHERE user_id = ?"


def decoded(game: str, record: str | bytes | msgspec.Raw) -> Puzzle[Any, Any]:
    rules = game_for(game)
    kind: Any = Puzzle
    puzzle: Puzzle[Any, Any] = msgspec.json.decode(
        record, type=kind[rules.state_type, rules.move_type]
    )
    return puzzle


async def add(db: Db, game: str, puzzle: Puzzle[Any, Any], given_on: int | None = None) -> None:
    record = as_json(puzzle)
    id_ = int.from_bytes(hashlib.blake2s(record.encode(), digest_size=6).digest())
    query = "INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?, ?)"
    await db.execute(query, (id_, game, puzzle.margin, given_on, record))


async def has_any(db: Db) -> bool:
    return lookup(db, "SELECT min(id) FROM puzzles")[0][0] is not None


async def given(db: Db, puzzle_id: int) -> StoredPuzzle | None:
    """Never one that is still in stock."""
    query = "SELECT game, record FROM puzzles WHERE id = ? AND given_on IS NOT NULL"
    for game, record in lookup(db, query, puzzle_id):
        return StoredPuzzle(puzzle_id, game, decoded(game, record))
    return None


async def stock(db: Db) -> dict[str, int]:
    """By game, how many nobody has seen."""
    query = "SELECT game, count(*) FROM puzzles WHERE given_on IS NULL GROUP BY game"
    return dict(lookup(db, query))


async def give_out(db: Db, game: str, day: int) -> int:
    """One of a game's stock, which must have one."""
    query = """
        UPDATE puzzles SET given_on = ?2
        WHERE id = (SELECT min(id) FROM puzzles WHERE given_on IS NULL AND game = ?1) RETURNING id
    """
    return int((await rows(db, query, game, day))[0][0])


async def count_given(db: Db, day: int) -> int:
    return int(lookup(db, "SELECT count(*) FROM puzzles WHERE given_on = ?", day)[0][0])


async def of_day(db: Db, day: int) -> int | None:
    found = lookup(db, "SELECT puzzle_id FROM puzzle_days WHERE day = ?", day)
    return found[0][0] if found else None


async def set_for_day(db: Db, day: int, puzzle_id: int) -> None:
    await db.execute("INSERT INTO puzzle_days VALUES (?, ?)", (day, puzzle_id))


async def forget_days_after(db: Db, day: int) -> None:
    """Each gets a new puzzle when it comes, and the tries already made at it become practice."""
    await db.execute("DELETE FROM puzzle_days WHERE day > ?", (day,))
    await db.execute(
        "UPDATE OR REPLACE puzzle_tries SET day = ?, guild_id = NULL, streak = 0 WHERE day > ?",
        (PRACTICE, day),
    )


async def longest_unset(db: Db) -> int:
    """The one that has not been a day's puzzle for longest, if ever."""
    query = """
        SELECT id FROM puzzles WHERE given_on IS NOT NULL
        ORDER BY (SELECT max(day) FROM puzzle_days WHERE puzzle_id = id), id LIMIT 1
    """
    return int((await rows(db, query))[0][0])


async def untried(db: Db, user_id: int, since_day: int) -> int | None:
    """One that has been given out, but not as the puzzle of that day or a later one."""
    query = """
        SELECT id FROM puzzles WHERE given_on IS NOT NULL
        AND id NOT IN (SELECT puzzle_id FROM puzzle_tries WHERE user_id = ?)
        AND id NOT IN (SELECT puzzle_id FROM puzzle_days WHERE day >= ?) ORDER BY id LIMIT 1
    """
    found = await rows(db, query, user_id, since_day)
    return found[0][0] if found else None


async def easiest(db: Db, game: str, since_day: int) -> int | None:
    """Of those that have been given out, but not as the puzzle of that day or a later one."""
    query = """
        SELECT id FROM puzzles WHERE given_on IS NOT NULL AND game = ?
        AND id NOT IN (SELECT puzzle_id FROM puzzle_days WHERE day >= ?)
        ORDER BY margin DESC LIMIT 1
    """
    found = await rows(db, query, game, since_day)
    return found[0][0] if found else None


async def add_try(db: Db, user_id: int, made: Try) -> None:
    await db.execute(
        "INSERT OR IGNORE INTO puzzle_tries VALUES (?, ?, ?, ?, ?, ?)", (user_id, *made)
    )


async def last_try(db: Db, user_id: int, until_day: int) -> Try | None:
    """At the puzzle of that day, or of an earlier one."""
    query = f"{_TRY} AND day BETWEEN 1 AND ? ORDER BY day DESC LIMIT 1"
    return next(map(Try._make, lookup(db, query, user_id, until_day)), None)


async def tries(db: Db, user_id: int) -> list[Try]:
    return [*map(Try._make, await rows(db, _TRY, user_id))]


async def totals(db: Db, user_id: int, until_day: int) -> tuple[int, int, int]:
    """How many daily puzzles a person has tried and solved, and their longest streak."""
    query = """
        SELECT count(*), ifnull(sum(solved), 0), ifnull(max(streak), 0) FROM puzzle_tries
        WHERE user_id = ? AND day BETWEEN 1 AND ?
    """
    [(tried, solved, longest)] = await rows(db, query, user_id, until_day)
    return tried, solved, longest


async def solvers(db: Db, guild_id: int, day: int) -> int:
    query = "SELECT count(*) FROM puzzle_tries WHERE guild_id = ? AND day = ?"
    return int((await rows(db, query, guild_id, day))[0][0])


async def post(db: Db, guild_id: int) -> PuzzlePost | None:
    found = lookup(db, "SELECT record FROM puzzle_posts WHERE guild_id = ?", guild_id)
    return msgspec.json.decode(found[0][0], type=PuzzlePost) if found else None


async def save_post(db: Db, guild_id: int, record: PuzzlePost, due_at: int) -> None:
    query = "INSERT OR REPLACE INTO puzzle_posts VALUES (?, ?, ?)"
    await db.execute(query, (guild_id, due_at, as_json(record)))


async def delete_post(db: Db, guild_id: int) -> None:
    await db.execute("DELETE FROM puzzle_posts WHERE guild_id = ?", (guild_id,))


async def hasten_post(db: Db, guild_id: int, due_at: int) -> None:
    query = "UPDATE puzzle_posts SET due_at = min(due_at, ?) WHERE guild_id = ?"
    await db.execute(query, (due_at, guild_id))


async def next_post(db: Db) -> tuple[int, int] | None:
    """Its server, and when it is due."""
    found = lookup(db, "SELECT guild_id, due_at FROM puzzle_posts ORDER BY due_at LIMIT 1")
    return found[0] if found else None


async def postpone_post(db: Db, guild_id: int, due_at: int) -> None:
    await db.execute("UPDATE puzzle_posts SET due_at = ? WHERE guild_id = ?", (due_at, guild_id))
