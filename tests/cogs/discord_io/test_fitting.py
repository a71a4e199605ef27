"""A public message has 2,000 characters, whatever people are called."""

import pytest

from bot.records.pace import DAY, HOUR
from locales import LANGUAGES
from rules.games import KEYS, game_for

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("key", [key for key in KEYS if game_for(key).seat_counts[-1] > 2])
async def test_the_fullest_board_keeps_its_last_line(club, key, code):
    """With two seats and one player late, a proposal needs no vote."""
    people = club.people[: game_for(key).seat_counts[-1]]
    for person in people:
        club.env.backend.guilds[club.guild.id].members[person.id].nick = "_*" * 16
    owner = club.member("Mo", manage_guild=True)
    settings = await club.type(owner, "settings")
    [choice] = [c for c in settings.controls if (c.value or "").endswith(f"language|{code}")]
    await club.tap(owner, settings, choice)
    table = await begun(club, key, people)
    late = (await table.to_act())[0]
    others = [person for person in people if person is not late]
    for days, person in enumerate(others, 2):  # Each then has a note, and a deadline of their own.
        await club.type(person, "reminders", away=f"{days} days")
    await club.wait(DAY + HOUR)
    await club.type(others[0], "table pace", to="relaxed")
    text = (await table.board()).text
    assert len(text) <= 2000
    assert "🗳️" in text or len(others) == 1  # A proposal then needs nobody's consent.
    assert text.splitlines()[-1].startswith("-# ")
    assert not text.endswith("…")


async def begun(club, key, people):
    await club.type(people[0], f"{key} new", players=len(people))
    table = await club.newest_table()
    for person in people[1:]:
        lobby = await table.board()
        await club.tap(person, lobby, next(c for c in lobby.controls if c.verb == "join"))
    return table
