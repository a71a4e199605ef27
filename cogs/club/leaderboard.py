"""`/leaderboard`: a server's best at each game. A list, as names cannot go into pictures."""

from collections.abc import Iterator

from bot.club import lists
from bot.club.lists import Ranked
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import GameKey, Verb
from cogs.discord_io.viewer import sight_of
from cogs.kit.face import AnyFace
from cogs.kit.screen import Button, Screen
from cogs.kit.text import literal
from cogs.wording.tables import FACES
from locales import _, ngettext

PODIUM = 3
TOP = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@tapped(Verb.LEADERBOARD, leisure=True)
async def show(tap: Tap, chosen: GameKey = "") -> None:
    sight = sight_of(tap)
    lines: list[str] = []
    for key in [chosen] if chosen else FACES:
        ranking = await lists.ranking(tap.bot.tables, sight, key, TOP if chosen else PODIUM)
        lines += _lines(FACES[key], ranking, sight.user_id)
    if not (chosen and FACES[chosen].game.cooperative):
        lines.append("-# " + _("Ratings come from games with no computers and no hints."))
    buttons = [
        Button(face.title, Verb.LEADERBOARD(key), emoji=face.emoji, disabled=key == chosen)
        for key, face in FACES.items()
    ]
    await tap.reply(Screen("\n".join(lines), controls=[buttons]))


def _lines(face: AnyFace, ranking: list[Ranked], asker: int) -> Iterator[str]:
    by_wins = face.game.cooperative
    yield f"### {face.emoji} {face.title}"
    for place, user_id, points, games, name in ranking:
        who = f"**{literal(name)}**"
        parts = [
            _("{name} (you)", name=who) if user_id == asker else who,
            ngettext("{count} win", "{count} wins", points) if by_wins else str(points),
            ngettext("{count} game", "{count} games", games),
        ]
        yield f"{_MEDALS.get(place, f'`{place:>2}`')} {' · '.join(parts)}"
    if not ranking:
        nobody = _("Nobody has won here yet.") if by_wins else _("Nobody has a rating here yet.")
        yield f"-# {nobody}"
