"""Where a new table may be opened."""

import pytest

from bot.records.messages import Place
from bot.records.people import User
from bot.tables import opening
from bot.tables.service import NoSuchTable
from tests.room import ADA, BEN, CHANNEL, DMS, GUILD, NAMES, resign


def venue(guild_id, channel_id):
    place = Place(channel_id, channel_id)
    return opening.Venue(guild_id, place, frozenset([channel_id]), False, "en")


@pytest.mark.parametrize("elsewhere", [venue(None, DMS), venue(GUILD + 1, CHANNEL + 1)])
async def test_a_rematch_cannot_be_taken_to_where_the_others_are_not(room, elsewhere):
    table_id, loser = await room.begin([ADA, BEN]), User(ADA, NAMES[ADA])
    await room.do(resign, ADA)
    with pytest.raises(NoSuchTable):
        await opening.rematch(room.tables, elsewhere, loser, table_id)
    assert await opening.rematch(room.tables, venue(GUILD, CHANNEL), loser, table_id) != table_id
