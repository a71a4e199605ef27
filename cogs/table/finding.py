"""Finds the table that a command means from where it is typed, and asks when there are several."""

from collections.abc import Sequence

from bot.records.table import Table
from bot.tables import finding
from cogs.discord_io.tap import Interaction, Tap
from cogs.kit.screen import MOST_CHOICES, Button, Route, Screen
from cogs.wording.tables import FACES, caption
from locales import _
from rules.contract import Refusal


async def tables_here(
    interaction: Interaction, game: str | None = None, *, own_first: bool = True
) -> list[Table]:
    """See `finding.here`."""
    assert interaction.channel_id is not None
    where = interaction.channel_id, interaction.user.id
    return await finding.here(interaction.client.tables, *where, game, own_first=own_first)


async def games_here(
    interaction: Interaction, game: str | None = None, *, looking: bool = False
) -> list[Table]:
    """See `finding.games_here`."""
    assert interaction.channel_id is not None
    where = interaction.channel_id, interaction.user.id
    return await finding.games_here(interaction.client.tables, *where, game, looking=looking)


async def follow_one(
    tap: Tap, choices: Sequence[tuple[Table, Route]], *, ask_of_strangers: bool = False
) -> None:
    """Follow the only route, or offer each as a button."""
    if not choices:
        raise Refusal(
            "There is no open table here. Type this where the game is played: "
            "`/turns` lists your tables, and `/help` says how to open one."
        )
    table, route = choices[0]
    # In a game's own thread, there is no doubt which is meant.
    in_its_thread = table.channel_id != table.messages.place_id == tap.interaction.channel_id
    in_doubt = ask_of_strangers and not (in_its_thread or table.has_played(tap.user.id))
    if len(choices) == 1 and not in_doubt:
        await tap.follow(route)
        return
    lines = [_("Which table do you mean?")]
    if len(choices) > MOST_CHOICES:
        lines.append(
            _(
                "These are the newest {count}; for another, type this in its own thread.",
                count=MOST_CHOICES,
            )
        )
    buttons = [
        Button(caption(table), route, emoji=FACES[table.game].emoji)
        for table, route in choices[-MOST_CHOICES:]
    ]
    await tap.reply(Screen(" ".join(lines), controls=[buttons]))
