import pytest

from cogs.discord_io.message import in_words
from cogs.kit.screen import Picture, Screen


@pytest.mark.parametrize("key", ["honigtoepfchen", "honk", "honeypot", "alveola"])
async def test_a_boards_alt_text_calls_people_by_name(club, key):
    table = await club.game(key, 2)
    alt = (await table.board()).alt
    assert all(person.name in alt for person in await table.to_act())
    assert "Red" not in alt


def test_a_name_stays_text_when_the_alt_text_takes_the_pictures_place():
    screen = Screen("Board", Picture(print, "@everyone [a](b) to play"))
    assert in_words(screen, "Note", 2000).text.endswith("\\@\u200beveryone \\[a\\]\\(b\\) to play")
