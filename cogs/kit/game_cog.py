"""The base of every game's cog: `new`, `rules`, and the way from a typed move to its table."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, TypeAlias, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.client import Tablebee
from bot.records.table import Status, Table
from bot.tables import moves
from bot.tables.loaded import LoadedTable
from cogs.discord_io.ids import Stamp
from cogs.discord_io.tap import Interaction, Tap
from cogs.discord_io.verbs import Verb
from cogs.kit.face import AnyFace, Reader
from cogs.kit.screen import Action, Route
from cogs.kit.text import folded, shorten
from cogs.kit.typed import LONGEST, Ambiguous
from cogs.lobby.new_command import described, new_command
from cogs.table.finding import follow_one, games_here, tables_here
from cogs.wording.tables import FACES, caption, reader_at
from locales import N_
from rules.contract import Refusal

Offers: TypeAlias = Callable[[Reader[Any]], Iterable[tuple[str, str]]]
"""What a player could type just now, as pairs of a label and a value."""
Suggestions: TypeAlias = list[app_commands.Choice[str]]
T = TypeVar("T")


def suggesting(option: str, offers: Offers) -> Callable[[T], T]:
    """Give an option of a `GameCog`'s command autocomplete."""

    async def complete(interaction: Any, typed: str) -> Suggestions:
        cog: GameCog = interaction.command.binding
        return await cog.suggest(interaction, typed, offers)

    return app_commands.autocomplete(**{option: complete})


class GameCog(commands.GroupCog):
    """Subclass it with `name` set to the game's key, and add a command for each move."""

    face: ClassVar[AnyFace]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        FACES[cls.face.game.key] = cls.face

    def __init__(self, bot: Tablebee) -> None:
        assert self.app_command is not None
        about = described(self.face.pitch)
        self.app_command.description = about.message
        self.app_command._locale_description = about  # It has no setter.
        self.app_command.add_command(new_command(self.face))

    @app_commands.command(description=N_("Learn the game in two minutes"))
    async def rules(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction, leisure=True)
        key = self.face.game.key
        here = await tables_here(interaction, key)
        await tap.follow(Verb.RULES(key, 0, table=here[0].id if len(here) == 1 else 0))

    async def act(self, interaction: Any, intent: Callable[[Reader[Any]], Action]) -> None:
        """Do what `intent` makes of a typed command, exactly as if it had been tapped."""
        tap = await Tap.begin(interaction)
        choices: list[tuple[Table, Route]] = []
        questions: list[tuple[LoadedTable, Ambiguous]] = []
        refusals: list[tuple[LoadedTable, Refusal]] = []
        for table in await games_here(interaction, self.face.game.key):
            loaded = await tap.bot.tables.read(table.id)
            try:
                has_ended = not table.is_open and table.has_played(tap.user.id)
                if not has_ended:
                    loaded.seat_of(tap.user.id)
                action = intent(reader_at(loaded, tap.user.id))
                choices.append((table, Stamp(table.id, loaded.table.decision).route(action)))
            except Refusal as refusal:
                refusals.append((loaded, refusal))
                if isinstance(refusal, Ambiguous) and _may_move(loaded, tap.user.id):
                    questions.append((loaded, refusal))
        if questions:
            await tap.reply(_question(questions, choices, tap.user.id).screen())
            return
        if refusals and not choices:
            loaded, reason = refusals[-1]
            # Whose turn it is says more than what was wrong with the words.
            moves.mover_seat(loaded, tap.user.id, loaded.table.decision)
            raise reason
        await follow_one(tap, choices)

    async def suggest(self, interaction: Any, typed: str, offers: Offers) -> Suggestions:
        """The offers that match, those that begin as typed first."""
        labels: dict[str, str] = {}
        for table in await tables_here(interaction, self.face.game.key):
            if table.status is Status.PLAYING and table.seat_of(interaction.user.id) is not None:
                loaded = await interaction.client.tables.read(table.id)
                with suppress(Refusal):
                    labels |= {
                        v: label for label, v in offers(reader_at(loaded, interaction.user.id))
                    }
        words = {folded(word) for word in typed[:LONGEST].split()}
        keys = {value: folded(f"{value} {label}") for value, label in labels.items()}
        found = [value for value, key in keys.items() if all(word in key for word in words)]
        beginning = folded(typed[:LONGEST])
        found.sort(key=lambda value: not keys[value].startswith(beginning))
        return [app_commands.Choice(name=shorten(labels[v], 100), value=v) for v in found[:25]]


def _may_move(loaded: LoadedTable, user_id: int) -> bool:
    try:
        moves.mover_seat(loaded, user_id, loaded.table.decision)
    except Refusal:
        return False
    return True


def _question(
    questions: Sequence[tuple[LoadedTable, Ambiguous]],
    choices: Sequence[tuple[Table, Route]],
    user_id: int,
) -> Ambiguous:
    """One question for all the readings, at whichever of the person's tables."""
    readings = [(caption(table), route) for table, route in choices]
    for loaded, question in questions:
        table = loaded.table
        stamp = Stamp(table.id, table.decision, reader_at(loaded, user_id).draft)
        where = f"#{table.number} · " if choices or len(questions) > 1 else ""
        readings += [(where + label, stamp.route(does)) for label, does in question.readings]
    return Ambiguous(readings, questions[0][1].phrase)
