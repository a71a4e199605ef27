"""One round of messages for a table: board, pings and reminders, then tidying up."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

import msgspec

from bot.records.pace import MINUTE
from bot.records.table import LOSSES, Call, LossNotice, Messages, Posted, Reminder, Status, Why
from bot.tables import agenda, reminders
from bot.tables.letters import Letters
from bot.tables.presenter import (
    DMRefused,
    DMsClosed,
    Pictureless,
    Presenter,
    Scene,
    Unavailable,
    Unreachable,
)

log = logging.getLogger(__name__)

FIRST_RETRY = 15
LONGEST_RETRY = 15 * MINUTE
_FIRST_REDRAW = 1
_REMINDERS = (Why.HALF_TIME, Why.LAST_CALL, Why.SNOOZE, Why.NUDGE)


@dataclass
class Errand:
    """`shown` and `told` say how far it got, even if it fails halfway."""

    presenter: Presenter
    scene: Scene
    tap: object
    shown: Messages
    letters: Letters
    told: list[int] = field(default_factory=list)
    pinged: list[Call] = field(default_factory=list)
    """Those who were told by the board itself."""
    told_of_loss: list[int] = field(default_factory=list)

    async def run(self, *, anew: bool) -> None:
        shown, sitting = self.shown, self.scene.sitting
        # The presenter reads where things are from the scene, so it has to follow what is done.
        table = msgspec.structs.replace(sitting.table, messages=shown)
        scene = replace(self.scene, sitting=replace(sitting, table=table))
        calls = reminders.due(sitting)
        losses = [call for call in calls if call.why in LOSSES]
        calls = [call for call in calls if call not in losses]
        by_dm = [call for call in calls if reminders.by_dm(sitting, call)]
        on_board = [call for call in calls if call not in by_dm and call.why not in _REMINDERS]
        self._discard([r for r in shown.reminders if agenda.is_spent(table, r)])
        for notice in [n for n in shown.loss_notices if not agenda.is_still_so(table, n)]:
            shown.loss_notices.remove(notice)
            shown.litter.append(notice.message)
        try:
            await self._leave_lobby(scene, on_board)
            for call in losses:  # First, so that a new board is below them.
                await self._remind(scene, call, privately=reminders.by_dm(sitting, call))
            await self._write_board(scene, on_board, anew=anew)
            for call in calls:
                if call not in on_board:
                    await self._remind(scene, call, privately=call in by_dm)
            await self._tidy(scene)
        except Unreachable as trouble:
            log.warning("Table %s cannot be shown, and rests: %s", table.id, trouble)
            shown.trouble = str(trouble)
        except Unavailable as error:
            log.warning("Table %s could not be shown, and will be tried again: %s", table.id, error)
            pause = min(FIRST_RETRY * 2**shown.failures, LONGEST_RETRY)
            shown.retry_at = sitting.now + max(pause, error.wait)
            shown.failures += 1
        else:
            shown.trouble, shown.failures, shown.retry_at = "", 0, 0

    def _nonce(self, purpose: str, *calls: Call) -> str:
        """The same for the same message, if it is sent again, and for no other."""
        table, shown = self.scene.sitting.table, self.shown
        called = [call.user_id for call in calls]
        facts = (table.id, table.revision, shown.place_id, shown.board, shown.sent, purpose, called)
        return _digest(facts)

    async def _leave_lobby(self, scene: Scene, on_board: list[Call]) -> None:
        """Once the game has begun, its board is a new message, in a thread if there can be one."""
        shown = self.shown
        if not scene.sitting.table.entries or shown.lobby_status is not Status.LOBBY:
            return
        if shown.wants_thread and not shown.sent:
            # Sent once for a table, however far its computers have played before a second try.
            nonce = _digest((scene.sitting.table.id, shown.place_id))
            shown.board = await self.presenter.announce(scene, nonce)
            self._count(shown.board)
        if shown.lobby is None and shown.board is not None:
            if shown.wants_thread and (id_ := await self.presenter.open_thread(scene, shown.board)):
                shown.place_id = id_
                await self._fill_thread(scene, on_board)
            shown.lobby, shown.board = shown.board, None

    async def _write_board(self, scene: Scene, calls: list[Call], *, anew: bool) -> None:
        shown, revision, now = self.shown, scene.sitting.table.revision, scene.sitting.now
        if shown.board is None or calls:
            anew = True
        elif not anew and (shown.revision != revision or 0 < shown.redraw_at <= now):
            with self._minding_the_picture():
                anew = not await self.presenter.edit(scene, shown.board, self.tap)
        if anew:
            old = shown.board
            with self._minding_the_picture():
                shown.board = await self.presenter.post(scene, calls, self._nonce("board", *calls))
            assert shown.board is not None
            shown.litter += [old] if old else []
            self._count(shown.board)
            self.told += [call.user_id for call in calls]
            self.pinged = calls
        shown.revision = revision

    @contextmanager
    def _minding_the_picture(self) -> Iterator[None]:
        shown = self.shown
        try:
            yield
        except Pictureless as sent:
            shown.board, shown.pictures_refused = sent.message, sent.was_refused
            if not sent.was_refused:
                pause = min(_FIRST_REDRAW * 2**shown.undrawn, LONGEST_RETRY)
                shown.redraw_at = self.scene.sitting.now + pause
                shown.undrawn += 1
                return
        else:
            shown.pictures_refused = False
        shown.undrawn = shown.redraw_at = 0

    def _count(self, message: Posted) -> None:
        self.shown.sent += 1
        self.shown.plain_from = self.shown.plain_from or message.message_id

    async def _fill_thread(self, scene: Scene, on_board: list[Call]) -> None:
        """Adding someone posts a line that stays and pings them, so it is done before the board.

        Whoever may not be pinged there now is left out: their first ping in it adds them.
        """
        sitting, mentioned = scene.sitting, [call.user_id for call in on_board]
        with suppress(Unavailable):
            for user_id in sitting.table.people.values():
                if user_id not in mentioned and reminders.may_ping_here(sitting, user_id):
                    await self.presenter.add_to_thread(self.shown.place_id, user_id)

    async def _remind(self, scene: Scene, call: Call, *, privately: bool) -> None:
        shown, table = self.shown, scene.sitting.table
        message, explain = None, False
        if privately:
            try:
                nonce = self._nonce("DM", call)
                message = await self.letters.send(scene, call, nonce)
                if message is None:
                    return
            except DMsClosed:
                explain = await self.letters.give_up(call.user_id)
            except DMRefused as refusal:
                log.info("A reminder goes to the channel, as its DM was refused: %s", refusal)
        message = message or await self.presenter.remind(
            scene, call, self._nonce("reminder", call), dms_closed=explain
        )
        self._count(message)
        (self.told_of_loss if call.why in LOSSES else self.told).append(call.user_id)
        if call.why in (Why.SEAT_OPENED, Why.SEAT_LOST) and table.status is Status.PLAYING:
            shown.loss_notices.append(LossNotice(call.user_id, call.why, message))
        seat = table.seat_of(call.user_id)
        if seat is not None and call.why in reminders.ABOUT_A_TURN:
            self._discard([old for old in shown.reminders if old.seat == seat])
            wait = table.waits[seat]
            shown.reminders.append(Reminder(seat, wait.number, message, wait.deadline))

    async def _tidy(self, scene: Scene) -> None:
        shown, table = self.shown, scene.sitting.table
        while shown.litter:
            await self.presenter.remove(shown.litter[0], self.tap)
            del shown.litter[0]
        for reminder in shown.reminders:
            if agenda.is_outdated(table, reminder):
                # In words that stay true, as "your time is nearly up" may not.
                call = Call(table.people[reminder.seat], Why.SNOOZE, scene.sitting.now)
                await self.presenter.update_reminder(scene, call, reminder.message)
                reminder.deadline = table.waits[reminder.seat].deadline
        if table.entries and shown.lobby_status is not table.status:
            if shown.lobby:
                await self.presenter.update_lobby(scene, shown.lobby, self.tap)
            shown.lobby_status = table.status

    def _discard(self, spent: list[Reminder]) -> None:
        self.shown.reminders = [r for r in self.shown.reminders if r not in spent]
        self.shown.litter += [reminder.message for reminder in spent]


def _digest(facts: tuple[object, ...]) -> str:
    return hashlib.blake2s(msgspec.json.encode(facts), digest_size=12).hexdigest()
