"""`/leaderboard`: a server's best at each game. A list, as names cannot go into pictures."""

from bot.records.people import Sight
from bot.store import club
from bot.store.database import Db
from cogs.club.sight import sight_of
from cogs.kit.screen import Button, Route, Screen
from cogs.kit.tables import FACES
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import counted, literal
from rules.contract import Refusal

PODIUM = 3
TOP = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@tapped("leaderboard")
async def show(tap: Tap) -> None:
    chosen, sight = tap.route.arg, sight_of(tap)
    if chosen and chosen not in FACES:
        raise UnknownControl
    lines = []
    for key in [chosen] if chosen else FACES:
        async with tap.bot.store.reading() as db:
            lines += await _ranking(db, sight, key, TOP if chosen else PODIUM)
    if not (chosen and FACES[chosen].game.cooperative):
        lines.append("-# Ratings come from games with no computers and no hints.")
    buttons = [
        Button(face.title, Route("leaderboard", arg=key), emoji=face.emoji, disabled=key == chosen)
        for key, face in FACES.items()
    ]
    await tap.reply(Screen("\n".join(lines), controls=[buttons]))


async def _ranking(db: Db, sight: Sight, key: str, length: int) -> list[str]:
    """The best, and the asker wherever they stand. Co-operative games have wins for ratings."""
    if sight.guild_id is None:
        raise Refusal("Leaderboards belong to servers. Type this in one.")
    face = FACES[key]
    by_wins = face.game.cooperative
    standings = await (club.by_wins if by_wins else club.by_rating)(db, sight.guild_id, key)
    lines = [f"### {face.emoji} {face.title}"]
    for index, (user_id, points, games) in enumerate(standings):
        if index < length or user_id == sight.user_id:
            place = 1 + sum(other.points > points for other in standings)
            name = literal(await club.latest_name(db, sight, user_id))
            you = " (you)" if user_id == sight.user_id else ""
            figure = counted(points, "win") if by_wins else points
            mark = _MEDALS.get(place, f"`{place:>2}`")
            lines.append(f"{mark} **{name}**{you} · {figure} · {counted(games, 'game')}")
    if not standings:
        lines.append(f"-# Nobody {'has won' if by_wins else 'has a rating'} here yet.")
    return lines
