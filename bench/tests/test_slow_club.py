"""The simulated club, on which figures in days rest."""

from itertools import islice
from random import Random

from bench.slow_club import Member, SlowClub, scratch_room
from bot.records.pace import DAY, HOUR
from bot.records.people import User
from bot.records.table import Status
from tests.room import START


def test_a_member_looks_once_in_each_part_of_their_own_day_until_they_vanish():
    member = Member(User(1, "One"), utc_offset=-5, looks_a_day=2, vanishes_at=START + 30 * DAY)
    looks = list(islice(member.looks(START + 5 * HOUR, Random(0)), 100))
    hours = [(at - 5 * HOUR) % DAY / HOUR for at in looks]
    assert len(looks) in (59, 60)
    assert all(7 <= hour < 15 for hour in hours[::2])
    assert all(15 <= hour < 23 for hour in hours[1::2])


async def test_a_game_is_played_out_at_the_members_looks_and_at_no_other_time():
    async with scratch_room() as room:
        members = [Member(User(1, "One")), Member(User(2, "Two"), utc_offset=9)]
        club = SlowClub(room, members, "seed")
        table_id = await club.begin("honk", members)
        await club.run_until(START + 40 * DAY)
        table = (await room.tables.read(table_id)).table
        assert table.status is Status.FINISHED
        for member in members:
            looks = islice(member.looks(START, Random(f"seed {member.user.id}")), 120)
            moved = await room.rows(
                "SELECT at FROM log WHERE seat = ?", table.seat_of(member.user.id)
            )
            assert {at for (at,) in moved} <= {*looks}
        assert club.wall.requests["post"] >= len(club.wall.pings) > 20
