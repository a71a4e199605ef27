"""Which puzzle a person is given: the day's, one for practice, or an easy one."""

from bot.puzzles import stock
from bot.records.pace import DAY, MINUTE
from bot.records.puzzles import StoredPuzzle
from bot.store import puzzles as stored
from bot.store.database import Db
from bot.tables.service import Tables
from rules.contract import Refusal
from rules.games import KEYS, game_for
from rules.puzzles import sets_puzzles

GRACE = 15 * MINUTE
"""For so long after midnight, someone who began in time can still finish the day's puzzle."""
MOST_A_DAY = 40
"""New puzzles, on the whole bot. It bounds the work that practice can cause."""
_KEPT_FOR_DAYS = 1
"""Practice leaves so many of each game in stock, for the daily puzzle."""


def open_days(now: int) -> range:
    """The days whose puzzles count for a streak just now."""
    return range((now - GRACE) // DAY, now // DAY + 1)


async def by_id(tables: Tables, puzzle_id: int | None) -> StoredPuzzle:
    async with tables.store.reading() as db:
        found = None if puzzle_id is None else await stored.given(db, puzzle_id)
    if found is None:
        raise Refusal("That puzzle no longer exists.")
    return found


async def todays(tables: Tables) -> StoredPuzzle:
    async with tables.store.transaction() as db:
        puzzle_id = await for_day(db, tables.clocks.now() // DAY)
    return await by_id(tables, puzzle_id)


async def for_day(db: Db, day: int) -> int:
    """It is chosen when it is first asked for, and then stays."""
    if (puzzle_id := await stored.of_day(db, day)) is None:
        await stock.open_if_new(db)
        in_stock = await stored.stock(db)
        keys = [key for key in KEYS if sets_puzzles(game_for(key))]
        by_turns = (keys[(day + step) % len(keys)] for step in range(len(keys)))
        key = next((key for key in by_turns if key in in_stock), None)
        puzzle_id = await (stored.give_out(db, key, day) if key else stored.longest_unset(db))
        await stored.set_for_day(db, day, puzzle_id)
    return puzzle_id


async def another(tables: Tables, user_id: int) -> StoredPuzzle:
    """One that the person has not tried. It is a new one only if they have tried all the old."""
    days = open_days(tables.clocks.now())
    async with tables.store.transaction() as db:
        await stock.open_if_new(db)
        if (puzzle_id := await stored.untried(db, user_id, days[0])) is None:
            if await stored.count_given(db, days[-1]) >= MOST_A_DAY:
                raise Refusal("You have tried every puzzle that I have. There are more tomorrow.")
            in_stock = await stored.stock(db)
            key = max(in_stock, key=in_stock.__getitem__, default="")
            if in_stock.get(key, 0) <= _KEPT_FOR_DAYS:
                raise Refusal("You have tried every puzzle that I have. Look again a little later.")
            puzzle_id = await stored.give_out(db, key, days[-1])
    return await by_id(tables, puzzle_id)


def has_easy(game: str) -> bool:
    return game in stock.first_puzzles()


async def easy(tables: Tables, game: str) -> StoredPuzzle:
    async with tables.store.transaction() as db:
        await stock.open_if_new(db)
        puzzle_id = await stored.easiest(db, game, open_days(tables.clocks.now())[0])
    return await by_id(tables, puzzle_id)
