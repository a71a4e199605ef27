from bot.cli.demo.club import Members, Past
from bot.records.messages import Place
from bot.records.pace import DAY
from bot.records.people import User
from bot.store import events
from bot.store import tables as stored
from bot.tables.opening import Venue
from cogs.games import load_games
from tests.room import ADA, CHANNEL, GUILD, NAMES


async def test_the_club_has_a_past_and_all_but_the_viewer_play_on(room):
    load_games()
    venue = Venue(GUILD, Place(CHANNEL, CHANNEL), frozenset([CHANNEL]), False, "en")
    await Past(room.store, venue, [User(*person) for person in NAMES.items()], room.now).play()

    async def tables():
        async with room.store.reading() as db:
            return await stored.where(db, "1")

    async with room.store.reading() as db:
        [league] = await events.open_in(db, GUILD)
    assert league.season.began_at + DAY < room.now < league.season.ends_at - DAY
    assert {bool(match.places) for match in league.matches} == {True, False}
    assert league.is_playing(league.number_of(ADA))
    finished, *waiting = [table for table in await tables() if not table.event_id]
    assert finished.result.has_scores
    assert [table.seat_of(ADA) in table.waits for table in waiting] == [True] * len(waiting)

    before = await tables()
    await Members(room.tables, CHANNEL, lambda: [ADA]).do()
    for old, new in zip(before, await tables(), strict=True):
        waits_for_others = any(old.people[seat] != ADA for seat in old.waits)
        assert (new.entries > old.entries) == waits_for_others
