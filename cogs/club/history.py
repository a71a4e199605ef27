"""`/history`: a person's finished games."""

from dataclasses import replace
from functools import partial

from bot.club import lists
from bot.club.lists import PastGame
from bot.records.table import Exit, Leaver, Player, Status, Table
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import GameKey, Number, Verb
from cogs.discord_io.viewer import sight_of
from cogs.events.lists import finished_menu
from cogs.kit.screen import Choice, Control, Menu, Screen
from cogs.kit.text import literal, ordinal, shorten
from cogs.widgets.paging import Page, paged
from cogs.wording.results import rating_change
from cogs.wording.tables import FACES, link_to, name_of, names_at, title_of, when
from cogs.wording.variants import variant
from locales import N_, _, listing, ngettext

_EXITS = {
    Exit.LEFT: N_("Left the game"),
    Exit.RESIGNED: N_("Resigned"),
    Exit.REPLACED: N_("Replaced"),
    Exit.FREED: N_("Seat freed by a moderator"),
    Exit.REMOVED: N_("Removed from the event"),
}


@tapped(Verb.HISTORY, leisure=True)
async def show(tap: Tap, user_id: Number, game: GameKey = "", number: Number = 0) -> None:
    sight = sight_of(tap)
    ids = await lists.finished_ids(tap.bot.tables, sight, user_id, game or None)
    page = Page.among(pages := paged(ids), number)
    games = await lists.past_games(tap.bot.tables, sight, user_id, pages[page.number])
    if not games:
        await tap.reply(Screen(_none_yet(user_id == sight.user_id, game)))
        return
    lines = ["### " + _("{name}'s games", name=literal(games[0].result.name))]
    lines += map(_line, games)
    lines.append(page.footer(ngettext("{count} game", "{count} games", len(ids))))
    replays = [
        Choice(
            title_of(g.table), Verb.REPLAY(table=g.table.id), _outcome(g), FACES[g.table.game].emoji
        )
        for g in games
    ]
    buttons = page.arrows(partial(Verb.HISTORY, user_id, game))
    menus: list[Control] = [Menu(_("Replay a game…"), replays)]
    if user_id == sight.user_id:
        reviews = [
            replace(c, does=Verb.REVIEW(table=g.table.id))
            for c, g in zip(replays, games, strict=True)
        ]
        menus.append(Menu(_("Review a game…"), reviews))
    menus += await finished_menu(tap.bot.tables, sight, user_id, game)
    await tap.reply(Screen("\n".join(lines), controls=[*menus, buttons]))


def _none_yet(own: bool, game: str) -> str:
    if not game:
        if own:
            return _("You have not finished a game here yet.")
        return _("They have not finished a game here yet.")
    if own:
        return _("You have not finished a game of {game} here yet.", game=FACES[game].title)
    return _("They have not finished a game of {game} here yet.", game=FACES[game].title)


def _line(game: PastGame) -> str:
    table = game.table
    headline = [f"**{title_of(table)}**", _outcome(game), rating_change(game.result)]
    notes = [when(table.ended_at, "d"), variant(table.game, table.options)]
    if game.in_sight:
        notes.append(_company(table, game.result.user_id))
        notes.append(_("[Board]({link})", link=link_to(table)))
    lines = (" · ".join(filter(None, parts)) for parts in (headline, notes))
    return f"{FACES[table.game].emoji} " + "\n-# ".join(lines)


def _company(table: Table, user_id: int) -> str:
    everyone: list[Player | Leaver] = [*table.players, *table.leavers]
    others = [name_of(other) for other in everyone if other.name and other.user_id != user_id]
    others += map(names_at(table).bare, table.companions())
    if not (computers := sum(p.is_computer and not p.substitute for p in table.players)):
        names = literal(shorten(listing(others), 50))
        return _("with {names}", names=names) if others else _("alone")
    if not others:
        return ngettext("with {count} computer", "with {count} computers", computers)
    return ngettext(
        "with {names} and {count} computer",
        "with {names} and {count} computers",
        computers,
        names=literal(shorten(", ".join(others), 35)),
    )


def _outcome(game: PastGame) -> str:
    table, result = game.table, game.result
    if leaver := table.leaver(result.user_id):
        return _(_EXITS[leaver.how])
    if table.status is not Status.FINISHED:
        return _("Not played out")
    won = "🏆 " + _("Won")
    if FACES[table.game].game.cooperative:
        return won if result.won else _("Lost")
    if result.won:
        place = "🏆 " + _("Shared win") if game.is_shared_win else won
    elif game.sides < len(table.players):
        place = _("{place} of {teams} teams", place=ordinal(game.place), teams=game.sides)
    else:
        place = _("{place} of {players}", place=ordinal(game.place), players=game.sides)
    if result.score is None:
        return place
    return ngettext("{place}, {count} point", "{place}, {count} points", result.score, place=place)
