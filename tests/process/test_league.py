"""A league's season on the real process, killed at each of its steps."""

from bot.records.pace import DAY, MINUTE, WEEK
from bot.records.table import Ending
from tests.loopback.tournament import League
from tests.process.stage import open_stage
from tests.process.test_event import crash


async def test_a_season_opens_ends_on_its_date_and_is_followed_once_through_kills(tmp_path):
    """`bench.faults` plays all of a season's games out."""
    async with open_stage(tmp_path) as stage:
        league = League(stage.discord, stage.ledger, 3, table_size=2, weeks=4)

        def posted(words):
            return [message for message in league.channel.public() if words in message.content]

        await league.start()
        await crash(stage)
        await stage.skip(MINUTE)
        await league.until(lambda: not league.record.unopened)
        await stage.skip(MINUTE)
        await league.until(lambda: not league.record.untold)
        pinged = sorted(user for message in posted("has begun") for user in message.pings)
        assert pinged == sorted(person.id for person in league.people)
        first = league.playing()[0]
        await league.play(first)
        await league.playing()[1].move()

        await stage.skip(4 * WEEK)
        await league.until(lambda: not league.record.is_open)
        await crash(stage)
        league.check()
        endings = [table.record.result.ending for table in league.playing()]
        assert endings[:2] == [Ending.PLAYED_OUT, Ending.AS_IT_STOOD]
        await stage.skip(MINUTE)
        await league.until(lambda: posted("Champion") and posted("Season 2"))

        await stage.skip(3 * DAY - MINUTE)
        await league.until(lambda: league.seasons[1].rounds)
        await crash(stage)
        await stage.skip(MINUTE)
        await league.until(lambda: not league.seasons[1].unopened)
        assert (len(league.seasons), len(posted("Champion"))) == (2, 1)
        assert stage.ledger.rows("SELECT count(*) FROM tables") == [(12,)]
        assert "ERROR" not in stage.host.output
