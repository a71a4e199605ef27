"""A weekly night on the real process, killed in its roll call and as it closes."""

import msgspec

from bot.records.event import Event
from bot.records.pace import MINUTE, WEEK
from tests.loopback.tournament import Tournament
from tests.process.stage import open_stage
from tests.process.test_event import crash


async def test_a_night_calls_its_roll_once_and_is_followed_once_through_kills(tmp_path):
    async with open_stage(tmp_path) as stage:
        night = Tournament(stage.discord, stage.ledger, 1)
        [ada] = night.people

        def stored():
            found = stage.ledger.rows("SELECT record FROM events ORDER BY id")
            return [msgspec.json.decode(record, type=Event) for (record,) in found]

        def posted(words):
            return [message for message in night.channel.public() if words in message.content]

        await ada.command(night.channel, "honk event", starts="in 1 hour", repeat="1")
        await night.until(lambda: posted("Every week"))
        await stage.skip(46 * MINUTE)
        await night.until(lambda: posted("Are you here?"))
        await crash(stage)
        await ada.tap(posted("Are you here?")[0], "I'm here")
        await night.until(lambda: stored()[0].roll_call.here)
        assert len(posted("Are you here?")) == 1
        await stage.skip(15 * MINUTE)
        await night.until(lambda: stored()[1:])
        await crash(stage)
        await stage.skip(2 * MINUTE)
        await night.until(lambda: stored()[1].notice.live)
        first, second = stored()
        assert (second.starts_at, second.series.empty_nights) == (first.starts_at + WEEK, 0)
        await night.until(lambda: not posted("Are you here?"))
        assert len(posted("Every week")) == 1
        assert "ERROR" not in stage.host.output
