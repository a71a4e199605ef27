"""A four-player game over two weeks, in which both Europe and America put their clocks back.

Every time here is UTC, and worked out from these nights and a daily pace:

    Ada, Berlin, 22-7     20:00-05:00; on 24 October 20:00-06:00; then 21:00-06:00
    Ben, New York, 23-7   03:00-11:00; on 1 November 03:00-12:00; then 04:00-12:00
    Cy, Tokyo, 0-8        15:00-23:00
    Dee, Berlin           no quiet hours
"""

from datetime import datetime

from tests.playing import move

WORDS = {
    "turn": "Your turn",
    "half": "Half your time",
    "last": "nearly up",
    "snooze": "Still your turn",
    "nudge": "waiting for you",
    "overdue": "is late",
    "stood in": "played your turn",
}


def moment(text):
    return datetime.strptime(f"2026 {text} +0000", "%Y %d %b %H:%M %z").timestamp()


async def test_exactly_who_is_pinged_and_when(club, host_begins):
    ada, ben, cy, dee = club.people[:4]

    async def until(text, early=0):
        """Nobody is pinged until then."""
        await club.wait(moment(text) - early - club.env.now().timestamp())
        assert club.pings() == [], f"before {text}"

    async def pinged(text, why, *people):
        """At that time, these and no others are: Ben by DM, and the rest in the thread."""
        if club.now < moment(text):
            await until(text, early=20)
            await club.wait(moment(text) - club.env.now().timestamp())
        pings = club.pings()
        assert sorted(name for ping in pings for name in ping.names) == [p.name for p in people]
        for ping in pings:
            assert WORDS[why] in ping.text
            assert (ping.channel_id == thread.id) == (ping.names != ("Ben",))
        return pings

    async def moves(text, person):
        await until(text)
        while await table.to_act() == [person]:
            await move(table)
        assert len(club.messages(thread.id)) == 1

    async def restart(text, back):
        await until(text)
        await club.restart(downtime=moment(back) - moment(text))

    await club.type(ada, "reminders", zone="berlin", quiet="22-7")
    await club.type(ben, "reminders", zone="New York", quiet="11pm-7am", where="dm")
    await club.type(cy, "reminders", zone="Asia/Tokyo", quiet="00:00–08:00")
    await club.type(dee, "reminders", zone="Germany")
    await until("24 Oct 12:00")
    table = await club.game("honk", 4)
    thread = await table.place()

    # Ada has 8 hours today and 15 tomorrow, after a night that is an hour longer.
    assert f"<t:{moment('26 Oct 07:00'):.0f}:R>" in (await table.board()).text
    await pinged("24 Oct 12:01", "turn", ada)
    await pinged("25 Oct 10:00", "half", ada)
    await restart("25 Oct 10:30", back="25 Oct 10:30")
    await pinged("25 Oct 20:00", "last", ada)
    await moves("26 Oct 06:30", ada)

    await pinged("26 Oct 11:00", "turn", ben)
    [dm] = await pinged("26 Oct 23:00", "half", ben)
    await until("26 Oct 23:10")
    [reminder] = club.messages(dm.channel_id)
    await club.tap(ben, reminder, "Snooze")
    await pinged("27 Oct 02:10", "snooze", ben)
    await moves("27 Oct 16:00", ben)
    assert club.messages(dm.channel_id) == []

    # The bot is down for 9 of Cy's waking hours, so he has used 7 by the evening of the 28th.
    await pinged("27 Oct 23:00", "turn", cy)
    await restart("28 Oct 05:00", back="28 Oct 14:00")
    await pinged("29 Oct 04:00", "half", cy)
    await pinged("29 Oct 14:00", "last", cy)
    await pinged("30 Oct 00:00", "overdue", ben, dee)
    await pinged("30 Oct 06:00", "overdue", ada)
    await until("30 Oct 07:00")
    await club.tap(dee, await table.board(), "Wait longer")
    await pinged("30 Oct 07:00", "turn", cy)
    await until("30 Oct 16:00")
    await club.type(ada, "table nudge")
    await until("30 Oct 18:00")
    await club.type(dee, "reminders", away="2 Nov")
    await pinged("30 Oct 23:00", "nudge", cy)
    await pinged("31 Oct 03:00", "half", cy)
    await moves("31 Oct 04:00", cy)

    await pinged("1 Nov 23:00", "turn", dee)
    await pinged("2 Nov 11:00", "half", dee)
    await moves("2 Nov 12:00", dee)

    await pinged("2 Nov 12:00", "turn", ada)
    await pinged("3 Nov 09:00", "half", ada)
    await moves("3 Nov 09:30", ada)

    # New York now wakes an hour later. Downtime in Ben's night gives him nothing extra.
    await pinged("3 Nov 12:00", "turn", ben)
    await pinged("4 Nov 00:00", "half", ben)
    await restart("4 Nov 05:00", back="4 Nov 07:00")
    await pinged("4 Nov 18:00", "last", ben)
    await pinged("4 Nov 20:00", "overdue", ada, dee)
    await until("4 Nov 20:30")
    await club.tap(ada, await table.board(), "Computer plays this turn")

    await pinged("4 Nov 20:30", "stood in", ben)

    # Cy slept through all that, and hears only of his turn.
    await pinged("4 Nov 23:00", "turn", cy)
    await pinged("5 Nov 11:00", "half", cy)
    await moves("5 Nov 11:30", cy)

    await pinged("5 Nov 11:30", "turn", dee)
    await pinged("5 Nov 23:30", "half", dee)
    await pinged("6 Nov 09:30", "last", dee)
    await moves("6 Nov 10:00", dee)

    await pinged("6 Nov 10:00", "turn", ada)
    await pinged("7 Nov 07:00", "half", ada)
    await until("7 Nov 12:00")
