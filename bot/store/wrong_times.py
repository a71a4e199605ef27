"""Queries that mend the times which were stored while the machine's clock was ahead."""

import msgspec

from bot.records.pace import DAY, WEEK
from bot.records.people import Person, Span
from bot.store import people, puzzles
from bot.store.database import Db, rows


async def people_ahead(db: Db, now: int) -> list[tuple[int, Person]]:
    """Those whose settings hold any time in the future."""
    found = await rows(
        db,
        "SELECT user_id, record FROM people WHERE json_valid(record) AND EXISTS ("
        " SELECT 1 FROM json_tree(record) WHERE type = 'integer' AND atom > ?"
        " AND key != 'dm_channel')",
        now,
    )
    return [(user_id, msgspec.json.decode(record, type=Person)) for user_id, record in found]


async def undo(db: Db, now: int, wrong: Span, shift: int) -> None:
    """What happened in the `wrong` period happened now, and what was planned then moves back.

    `shift` is in whole days, so that a plan keeps its time of day.
    """
    await db.execute("UPDATE log SET at = ?1 WHERE at > ?1", (now,))
    await db.execute("UPDATE results SET ended_at = ?1 WHERE ended_at > ?1", (now,))
    await puzzles.forget_days_after(db, now // DAY)
    for name in ("tables", "events"):
        await db.execute(
            f"UPDATE {name} SET due_at = ?1, record = json_set(record, '$.ended_at', ?1)"
            " WHERE json_valid(record) AND json_extract(record, '$.ended_at') > ?1",
            (now,),
        )
    await db.execute(
        "UPDATE events SET record = json_set(record, '$.revision',"
        " json_extract(record, '$.revision') + 1, '$.starts_at',"
        " json_extract(record, '$.starts_at') - ?) WHERE json_valid(record)"
        " AND json_extract(record, '$.starts_at') AND (json_extract(record, '$.opened_at') >= ?2"
        " OR json_extract(record, '$.moved_at') >= ?2)",
        (shift, wrong.start),
    )
    await db.execute(
        "UPDATE events SET record = json_set(record, '$.series.moved_from',"
        " json_extract(record, '$.series.moved_from') - ?) WHERE json_valid(record) AND"
        " json_extract(record, '$.series.moved_from') AND json_extract(record, '$.opened_at') >= ?",
        (shift, wrong.start),
    )
    await db.execute(
        "UPDATE questions SET record = json_set(record, '$.asked_at', ?1)"
        " WHERE json_valid(record) AND json_extract(record, '$.asked_at') > ?1",
        (now,),
    )
    for user_id, person in await people_ahead(db, now):
        _undo_absences(person, now, wrong, shift)
        await people.save_person(db, user_id, person)


async def set_seasons_back(db: Db, now: int, shift: int) -> None:
    """The clock has gone back to before they began. Each keeps the time that it had left.

    Setting the clock right counts as an outage, which then gives each its date again.
    """
    await db.execute(
        "UPDATE events SET record = json_set(record, '$.season.began_at', json_extract(record,"
        " '$.season.ends_at') - json_extract(record, '$.season.weeks') * ? - ?) WHERE is_open"
        " AND json_valid(record) AND json_extract(record, '$.season.began_at') > ?",
        (WEEK, shift, now),
    )


def _undo_absences(person: Person, now: int, wrong: Span, shift: int) -> None:
    """What counts is when an absence was entered, and not when it begins."""
    for index, (start, end) in enumerate(person.away):
        if wrong.start <= person.planned_at.get(start, start) <= wrong.end:
            if person.planned_at.pop(start, 0):
                person.away[index] = Span(start - shift, end - shift)
                person.planned_at[start - shift] = now
            else:
                person.away[index] = Span(min(start - shift, now), end - shift)
    person.away.sort()
