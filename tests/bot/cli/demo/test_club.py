from bot.cli.demo.club import Members, Past
from bot.records.messages import Place
from bot.records.pace import DAY, HOUR, MINUTE
from bot.records.people import User
from bot.store import events
from bot.store import tables as stored
from bot.tables.opening import Venue
from cogs.games import load_games
from tests.room import ADA, CHANNEL, GUILD, NAMES

VENUE = Venue(GUILD, Place(CHANNEL, CHANNEL), frozenset([CHANNEL]), False, "en")
MEMBERS = [User(*person) for person in NAMES.items()]


async def test_the_club_has_a_past_and_all_but_the_viewer_play_on(room):
    load_games()
    await Past(room.store, VENUE, MEMBERS, room.now).play()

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
    await Members(room.tables, VENUE, MEMBERS, lambda: [ADA]).do()
    for old, new in zip(before, await tables(), strict=True):
        waits_for_others = any(old.people[seat] != ADA for seat in old.waits)
        assert (new.entries > old.entries) == waits_for_others


def with_members(club):
    venue = VENUE._replace(guild_id=club.guild.id, place=Place(club.channel.id, club.channel.id))
    members = [User(person.id, person.name) for person in club.people]
    club.bot.scheduler.chores.append(
        Members(club.bot.tables, venue, members, lambda: [club.ada.id])
    )


async def test_members_come_to_the_viewers_night_and_keep_nobody_waiting(club, nothing_is_drawn):
    with_members(club)
    await club.type(club.ada, "honk event", pace="live", rounds=1, table_size=3, starts="1 hour")
    assert "3 have joined" in club.messages()[-1].text
    await club.wait(50 * MINUTE)
    await club.tap(club.ada, club.messages()[-1], "I'm here")
    await club.wait(11 * MINUTE)
    table = await club.newest_table()
    assert len((await table.loaded()).table.people) == 3
    assert await table.to_act() == [club.ada]
    await club.wait(HOUR)
    assert "Final standings" in club.messages()[-1].text


async def test_a_member_plays_for_whoever_is_on_their_phone(club, nothing_is_drawn):
    with_members(club)
    lobby = await club.lobby("honigtoepfchen", [club.ben])
    await club.tap(club.ben, await lobby.board(), "Add someone")
    await club.tap(club.ben, await lobby.board(), "Start")
    await club.wait(HOUR)
    async with club.bot.store.reading() as db:
        seats = await db.execute_fetchall("SELECT seat FROM log WHERE seat IS NOT NULL")
    assert {seat for (seat,) in seats} == {0, 1}
