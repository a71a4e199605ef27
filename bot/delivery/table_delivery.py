"""One round of messages for a table: board, pings and reminders, then tidying up."""

import logging
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

import msgspec

from bot.delivery.contents import BoardContent, BoardFacts, LobbyContent, ReminderContent
from bot.delivery.direct import DirectMessages
from bot.delivery.live import Delivery, nonce_of
from bot.delivery.presenter import DMRefused, DMsClosed, Presenter, Unavailable
from bot.records.table import LOSSES, LossNotice, Messages, Ping, PingReason, Reminder, Status
from bot.tables import agenda, reminders
from locales import spoken

log = logging.getLogger(__name__)

_APART_FROM_BOARD = (
    PingReason.STILL_WAITING,
    PingReason.HALF_TIME,
    PingReason.LAST_CALL,
    PingReason.SNOOZE,
    PingReason.NUDGE,
    *LOSSES,
)


class TableDelivery(Delivery[Messages]):
    def __init__(
        self, presenter: Presenter, dms: DirectMessages, facts: BoardFacts, tap: object
    ) -> None:
        before, shown = facts.loaded, deepcopy(facts.loaded.table.messages)
        super().__init__(
            presenter, f"Table {before.table.id}", before.table.revision, shown, before.now, tap
        )
        self._dms = dms
        # Links in the messages must follow what is done here, so they are worded from the copy.
        self._table = msgspec.structs.replace(before.table, messages=shown)
        self._loaded = replace(before, table=self._table)
        self._facts = facts._replace(loaded=self._loaded)
        self.told: list[Ping] = []
        self.told_by_board: list[Ping] = []

    async def run(self, *, anew: bool) -> None:
        due = reminders.due(self._loaded)
        apart = [c for c in due if c.why in _APART_FROM_BOARD or reminders.by_dm(self._loaded, c)]
        on_board = [call for call in due if call not in apart]
        self._discard_what_is_spent()
        with self.attempt():
            await self._leave_lobby(on_board)
            for call in apart:
                if call.why in LOSSES:  # First, so that a new board is below them.
                    await self._remind(call)
            await self._update_board(on_board, anew=anew)
            for call in apart:
                if call.why not in LOSSES:
                    await self._remind(call)
            await self.tidy()
            await self._correct_older_messages()

    def _about_table(self) -> dict[str, Any]:
        table = self._table
        return {"language": self._loaded.language, "table": table, "guild_id": table.guild_id}

    async def _leave_lobby(self, on_board: list[Ping]) -> None:
        """Once the game has begun, its board is a new message, in a thread if there can be one."""
        shown, table = self.shown, self._table
        if not table.entries or shown.lobby_status is not Status.LOBBY:
            return
        if shown.wants_thread and not shown.sent:
            # The game began at once, and its thread needs a message to start from. The nonce is
            # the same however far its computers have played before a second try.
            lobby = LobbyContent(loaded=self._loaded, **self._about_table())
            nonce = nonce_of(self.subject, shown.place_id)
            shown.live = (await self.presenter.post(lobby, table.place, nonce)).message
            self.count(shown.live)
        if shown.lobby is None and shown.live is not None:
            if shown.wants_thread and (id_ := await self.presenter.open_thread(table, shown.live)):
                shown.place_id = id_
                await self._fill_thread([call.user_id for call in on_board])
            shown.lobby, shown.live = shown.live, None

    async def _fill_thread(self, mentioned: list[int]) -> None:
        """Adding someone posts a line that stays and pings them, so it is done before the board.

        Whoever may not be pinged there now is left out: their first ping in it adds them.
        """
        if self._table.terms.begins_quietly:
            return
        with suppress(Unavailable):
            for user_id in self._table.people.values():
                if user_id not in mentioned and reminders.may_ping_here(self._loaded, user_id):
                    await self.presenter.add_to_thread(self.shown.place_id, user_id)

    async def _update_board(self, calls: list[Ping], *, anew: bool) -> None:
        """Only a new message pings, so `calls` post it anew."""
        called = [call.user_id for call in calls]
        standing = [c for c in reminders.mentions(self._table) if c.user_id not in called]
        content = BoardContent(
            facts=self._facts,
            pings=[*calls, *standing],
            mentioned=called,
            still_mentioned=[call.user_id for call in standing],
            **self._about_table(),
        )
        await self.update(content, self._table.place, anew=anew or bool(calls))
        self.told += calls
        self.told_by_board = calls

    async def _remind(self, call: Ping) -> None:
        content, message = self._reminder(call), None
        if reminders.by_dm(self._loaded, call):
            try:
                if not (message := await self._dms.remind(content, self.nonce(content))):
                    return
                self.count(message)
            except DMsClosed:
                content = replace(content, dms_closed=await self._dms.give_up(call.user_id))
            except DMRefused as refusal:
                log.info("A reminder goes to the channel, as its DM was refused: %s", refusal)
        message = message or await self.post(content, self._table.place)
        self.told.append(call)
        shown, seat = self.shown, self._table.seat_of(call.user_id)
        if (
            call.why in (PingReason.SEAT_OPENED, PingReason.SEAT_LOST)
            and self._table.status is Status.PLAYING
        ):
            shown.loss_notices.append(LossNotice(call.user_id, call.why, message))
        if seat is not None and call.why in reminders.ABOUT_A_TURN:
            self._discard([old for old in shown.reminders if old.seat == seat])
            wait = self._table.waits[seat]
            shown.reminders.append(
                Reminder(seat, wait.number, message, wait.deadline, wait.overdue)
            )

    def _reminder(self, call: Ping) -> ReminderContent:
        about = self._about_table()
        return ReminderContent(loaded=self._loaded, ping=call, mentioned=[call.user_id], **about)

    async def _correct_older_messages(self) -> None:
        shown, table = self.shown, self._table
        for reminder in shown.reminders:
            if agenda.is_outdated(table, reminder):
                # In words that stay true, as "your time is nearly up" may not.
                user_id = table.people[reminder.seat]
                content = self._reminder(Ping(user_id, PingReason.SNOOZE, self.now))
                if reminder.message.channel_id != shown.place_id:  # It is a DM.
                    language = spoken(self._loaded.person(user_id).language)
                    content = replace(content, language=language)
                await self.presenter.edit(content, reminder.message, None)
                wait = table.waits[reminder.seat]
                reminder.deadline, reminder.overdue = wait.deadline, wait.overdue
        if table.entries and shown.lobby_status is not table.status:
            if shown.lobby:
                lobby = LobbyContent(loaded=self._loaded, **self._about_table())
                await self.presenter.edit(lobby, shown.lobby, self.tap)
            shown.lobby_status = table.status

    def _discard_what_is_spent(self) -> None:
        shown, table = self.shown, self._table
        self._discard(
            [reminder for reminder in shown.reminders if agenda.is_spent(table, reminder)]
        )
        for notice in [n for n in shown.loss_notices if not agenda.is_still_so(table, n)]:
            shown.loss_notices.remove(notice)
            shown.litter.append(notice.message)

    def _discard(self, spent: list[Reminder]) -> None:
        self.shown.reminders = [r for r in self.shown.reminders if r not in spent]
        self.shown.litter += [reminder.message for reminder in spent]
