"""`/<game> new`, built from the arguments that all games share and the game's own options."""

import inspect
from typing import Any

import discord
from discord import app_commands

from bot.records.pace import Pace
from cogs.kit.face import AnyFace
from cogs.kit.opening import Wish, open_lobby
from cogs.kit.tables import PACES
from cogs.kit.tap import Interaction, Tap
from cogs.kit.text import counted, literal
from rules.contract import Level, Refusal


def new_command(face: AnyFace) -> app_commands.Command[Any, ..., None]:
    guests = face.game.seat_counts[-1] - 1
    invites = ["invite", *(f"invite{number}" for number in range(2, guests + 1))]
    arguments: dict[str, tuple[Any, str]] = {
        **{option.field: (str, option.description) for option in face.options},
        "pace": (str, "How long a turn may take"),
        "computers": (app_commands.Range[int, 0, guests], "How many computers play"),
        "level": (str, "How well the computers play (normal, unless you say)"),
        "hints": (bool, "Let players ask the computer for hints. The game is then unrated"),
        **dict.fromkeys(invites, (discord.User, "Someone to ask to join")),
    }
    if face.game.cooperative:
        del arguments["hints"]
    choices = {
        **{option.field: {label: label for label in option.values} for option in face.options},
        "pace": {label: pace.value for pace, label in PACES.items()},
        "level": {level.title(): level.value for level in Level},
    }

    async def new(interaction: Interaction, **given: Any) -> None:
        tap = await Tap.begin(interaction)
        invited = [given[name] for name in invites if given.get(name)]
        wish = _wish(face, interaction, given, invited)
        async with tap.bot.store.transaction() as db:
            table_id = await open_lobby(tap, db, wish)
        await tap.at(table_id).show()
        await tap.dismiss()

    # discord.py reads a command's arguments from its callback's signature.
    argument = inspect.Parameter
    vars(new)["__signature__"] = inspect.Signature(
        [
            argument("interaction", argument.POSITIONAL_OR_KEYWORD),
            *(
                argument(name, argument.KEYWORD_ONLY, default=None, annotation=kind)
                for name, (kind, _) in arguments.items()
            ),
        ]
    )
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name="new", description=f"Open a table of {face.title}", callback=new
    )
    app_commands.describe(**{name: text for name, (_, text) in arguments.items()})(command)
    for name, values in choices.items():
        offered = [app_commands.Choice(name=label, value=value) for label, value in values.items()]
        app_commands.choices(**{name: offered})(command)
    return command


def _wish(
    face: AnyFace, interaction: Interaction, given: dict[str, Any], invited: list[discord.User]
) -> Wish:
    chosen = {o.field: o.values[given[o.field]] for o in face.options if given[o.field]}
    options = face.new_options(**chosen)
    for guest in invited:
        if guest.bot:
            raise Refusal(
                f"**{literal(guest.display_name)}** is a bot, and cannot be invited. "
                "To play against me, use the `computers` option."
            )
        if interaction.guild_id is None:
            raise Refusal("Nobody else can join a table in a DM. Open it in a server instead.")
    computers = given["computers"]
    if computers is None:
        # Naming a level asks for an opponent, and in a DM there is no other to be had.
        needed = face.game.seats_for(options)[0] - 1 if interaction.guild_id is None else 0
        computers = max(needed, 1 if given["level"] else 0)
    if computers > (room := face.game.seats_for(options)[-1] - 1):
        raise Refusal(f"There is room for {counted(room, 'computer')} at most.")
    return Wish(
        game=face.game.key,
        options=options,
        pace=given["pace"] and Pace(given["pace"]),
        hints=bool(given.get("hints")),
        computers=[Level(given["level"] or Level.NORMAL)] * computers,
        invited=[guest.id for guest in invited],
    )
