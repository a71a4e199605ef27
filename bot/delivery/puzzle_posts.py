"""The chore that posts the day's puzzle in a server, and keeps its count of solvers current."""

import logging
from functools import partial

from bot.delivery.contents import PuzzleContent
from bot.delivery.live import Delivery, Outbox
from bot.delivery.presenter import Presenter
from bot.puzzles import choosing
from bot.puzzles.tries import COUNT_LAG
from bot.records.messages import Place
from bot.records.pace import DAY, HOUR, MINUTE
from bot.records.puzzles import PuzzlePost
from bot.store import StoreError, servers
from bot.store import puzzles as stored
from bot.store.database import Db
from bot.tables import trouble
from bot.tables.service import Tables
from locales import spoken

log = logging.getLogger(__name__)

_NONCE_LIFE = 2 * MINUTE
"""After this, Discord might take a repeated message for a new one."""
_BETWEEN_EDITS = HOUR
"""The post stands all day, and Discord caps edits of messages that are over an hour old."""
_REVISION = 1
"""Always, so that a day's message has one nonce however many have solved the puzzle."""


class PuzzlePosts:
    """Only today's is ever owed, so an outage leaves no backlog."""

    def __init__(self, tables: Tables, presenter: Presenter) -> None:
        self._tables, self._presenter = tables, presenter
        self._outbox = Outbox()

    async def due_at(self, db: Db) -> int | None:
        found = await stored.next_post(db)
        return found[1] if found else None

    async def do(self) -> None:
        tables = self._tables
        async with tables.store.reading() as db:
            found = await stored.next_post(db)
        if found is None or found[1] > tables.clocks.now():
            return
        guild_id = found[0]
        try:
            async with self._outbox.turn(guild_id):
                if owed := await self._begin(guild_id):
                    await self._send(*owed)
                    await self._outbox.record(guild_id, partial(self._store, guild_id, owed[0]))
        except StoreError:
            raise
        except Exception:
            log.exception("A daily puzzle has a fault, and will be tried again in an hour")
            async with tables.store.transaction() as db:
                await stored.postpone_post(db, guild_id, tables.clocks.now() + HOUR)

    async def _begin(self, guild_id: int) -> tuple[PuzzlePost, PuzzleContent] | None:
        """What is to be shown, if anything. A first sending is noted before it is made."""
        now = self._tables.clocks.now()
        day = now // DAY
        async with self._tables.store.transaction() as db:
            if (post := await stored.post(db, guild_id)) is None:
                return None
            if post.day != day:
                post = PuzzlePost(channel_id=post.channel_id, language=post.language, day=day)
            server = await servers.load(db, guild_id)
            # After a kill in mid-send and a long outage, a day's post is skipped, not doubled.
            is_in_doubt = 0 < post.sending_since < now - _NONCE_LIFE
            is_off = server.removed_at or post.shown.trouble or is_in_doubt
            next_edit = min(post.counted_at + _BETWEEN_EDITS, _time_on(day + 1))
            if (at := max(_time_on(day + bool(is_off)), post.shown.retry_at, next_edit)) > now:
                await stored.save_post(db, guild_id, post, at)
                return None
            if post.shown.live is None:
                post.sending_since = post.sending_since or now
                await stored.save_post(db, guild_id, post, now)
            today = await stored.given(db, await choosing.for_day(db, day))
            yesterday = await stored.of_day(db, day - 1)
            assert today is not None
            return post, PuzzleContent(
                day=day,
                today=today,
                yesterday=None if yesterday is None else await stored.given(db, yesterday),
                solvers=await stored.solvers(db, guild_id, day),
                language=spoken(server.language or post.language),
                guild_id=guild_id,
            )

    async def _send(self, post: PuzzlePost, content: PuzzleContent) -> None:
        subject, shown = f"Puzzle {post.day} in {post.channel_id}", post.shown
        now = self._tables.clocks.now()
        delivery = Delivery(self._presenter, subject, _REVISION, shown, now, None)
        with delivery.attempt():
            if shown.live and post.solvers != content.solvers:
                # If it cannot be edited any more, a count is not worth a second message.
                await self._presenter.edit(content, shown.live, None)
                post.counted_at = now
            await delivery.update(content, Place(post.channel_id, post.channel_id), anew=False)
            post.solvers = content.solvers
            await delivery.tidy()
        post.sending_since = 0

    async def _store(self, guild_id: int, post: PuzzlePost) -> None:
        async with self._tables.store.transaction() as db:
            wanted, shown = await stored.post(db, guild_id), post.shown
            if wanted is None or wanted.channel_id != post.channel_id:
                return  # A moderator has changed it meanwhile.
            if shown.trouble == trouble.DELETED:
                await stored.delete_post(db, guild_id)
                return
            times = [_time_on(post.day + 1), shown.retry_at, shown.redraw_at]
            if await stored.solvers(db, guild_id, post.day) != post.solvers:
                times.append(self._tables.clocks.now() + COUNT_LAG)
            await stored.save_post(db, guild_id, post, min(filter(None, times)))


def _time_on(day: int) -> int:
    """The post gives yesterday's answer away, so it waits until that no longer counts."""
    return day * DAY + choosing.GRACE
