"""**Play my turns**, and the DMs that lead to it."""

from bot.records.pace import DAY, HOUR, MINUTE
from rules.games import KEYS
from tests.club import Control
from tests.playing import play_the_queue, waiting_for


async def test_every_game_is_played_from_a_dm_and_its_board_follows(club):
    tables = [await waiting_for(club, club.ada, game) for game in KEYS]
    boards = [(await table.board()).text for table in tables]
    await club.wait(5 * MINUTE)
    club.pings()
    listing = await club.type(club.ada.user, "turns")
    assert await play_the_queue(club, club.ada, listing) == (len(KEYS), {listing.channel_id})
    for table, before in zip(tables, boards, strict=True):
        assert await table.to_act() == [club.ben]
        assert (await table.board()).text != before
    assert {ping.names for ping in club.pings()} == {("Ben",)}


async def test_the_most_urgent_comes_first_and_skip_puts_it_last_across_a_restart(club):
    first = await waiting_for(club, club.ada, "honk")
    await club.wait(HOUR)
    await waiting_for(club, club.ada, "honigtoepfchen")
    shown = await club.tap(club.ada, await first.board(), "To do")
    assert ("HONK! \\#1" in shown.text.replace("\\!", "!"), bool(shown.picture)) == (True, True)
    await club.restart()
    after = await club.tap(club.ada, shown, "Skip")
    assert "Honig" in after.text
    assert "Honig" in (await club.tap(club.ada, await first.board(), "To do")).text
    await club.tap_together(*[(club.ada, shown, shown.moves[0])] * 2)
    assert (await first.loaded()).table.entries == 2


async def test_invitations_proposals_and_late_players_are_in_the_queue(club):
    late = await waiting_for(club, club.ada, "honk")
    await club.wait(DAY + HOUR)
    await club.lobby("alveola", [club.cy], invite=club.ben)
    asked = await waiting_for(club, club.ada, "honigtoepfchen")
    await club.type(club.ada, "table pace", to="relaxed", channel=await asked.place())
    shown = await club.type(club.ben, "turns")
    assert "3 waiting for you" in shown.text
    answered = []
    for label in ("Play my turns", "Next table", "Next table"):
        shown = await club.tap(club.ben, shown, label)
        [answer] = {"Join", "Agree", "Wait longer"} & {*shown.labels}
        answered.append(answer)
        shown = await club.tap(club.ben, shown, answer)
    assert (len({*answered}), "Nothing waits" in shown.text) == (3, True)
    assert not (await late.loaded()).table.overdue


async def test_a_stranger_is_shown_nothing_of_a_table(club):
    table = await waiting_for(club, club.ada, "honk")
    for verb in ("queue", "skip"):
        forged = Control("", f"{verb}:{table.id}:0:")
        answer = await club.tap(club.gus, await table.board(), forged)
        assert (answer.text, answer.picture) == ("✅ Nothing waits for you now.", None)


async def test_reminders_that_fall_due_together_are_one_dm(club):
    await club.type(club.ada, "reminders", where="dm", quiet="22-7")
    for game in KEYS[:3]:
        await waiting_for(club, club.ada, game)
    await club.wait(8 * HOUR)
    [ping] = [ping for ping in club.pings() if ping.names == ("Ada",)]
    assert ping.text.startswith("News from 3 of your tables")
    assert club.messages(ping.channel_id)[-1].labels == ["Play my turns"]


async def test_a_digest_is_one_dm_a_day_in_the_language_last_used(club):
    await club.type(club.ada, "reminders", where="digest", zone="Berlin")
    for game in KEYS[:2]:
        await waiting_for(club, club.ada, game)
    club.languages[club.ada.id] = "de"
    await club.type(club.ada, "turns")
    await club.wait(8 * HOUR - 5 * MINUTE)
    assert club.pings() == []
    await club.wait(15 * HOUR)
    [ping] = club.pings()
    assert ping.text.startswith("Du wirst an 2 deiner Tische gebraucht")
