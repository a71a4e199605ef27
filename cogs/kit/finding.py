"""Finds the table that a command means from where it is typed, and asks when there are several."""

from collections.abc import Sequence

from bot.records.table import Table
from bot.store import tables as stored
from cogs.kit.screen import MOST_CHOICES, Button, Route, Screen
from cogs.kit.tables import FACES, caption
from cogs.kit.tap import Interaction, Tap
from rules.contract import Refusal


async def tables_here(
    interaction: Interaction, game: str | None = None, *, own_first: bool = True
) -> list[Table]:
    """The open tables in this channel and its threads, or the person's own if there are any."""
    assert interaction.channel_id is not None
    async with interaction.client.store.reading() as db:
        tables = await stored.open_in(db, interaction.channel_id)
    tables = [table for table in tables if game in (None, table.game)]
    own = [table for table in tables if table.seat_of(interaction.user.id) is not None]
    return own if own and own_first else tables


async def follow_one(tap: Tap, choices: Sequence[tuple[Table, Route]]) -> None:
    """Follow the only route, or offer each as a button."""
    if not choices:
        raise Refusal(
            "There is no open table here. Type this where the game is played: "
            "`/turns` lists your tables, and `/help` says how to open one."
        )
    if len(choices) == 1:
        await tap.follow(choices[0][1])
        return
    text = "Which table do you mean?"
    if len(choices) > MOST_CHOICES:
        text += f" These are the newest {MOST_CHOICES}; for another, type this in its own thread."
    buttons = [
        Button(caption(table), route, emoji=FACES[table.game].emoji)
        for table, route in choices[-MOST_CHOICES:]
    ]
    await tap.reply(Screen(text, controls=[buttons]))


async def at_table_here(interaction: Interaction, verb: str, arg: str = "") -> None:
    """Answer a command as a tap with this verb, at the table where it was typed."""
    tap = await Tap.begin(interaction)
    tables = await tables_here(interaction)
    await follow_one(tap, [(table, Route(verb, table.id, arg)) for table in tables])
