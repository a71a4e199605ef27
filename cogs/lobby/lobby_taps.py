"""The taps on a lobby, and Rematch, which opens one."""

from itertools import combinations
from typing import Literal

from bot.tables import lobby, lobby_seats, opening
from bot.tables.loaded import LoadedTable
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.kit.screen import Choice, Control, Menu, Route, Screen
from cogs.lobby.lobby_message import computer_menu, seat_lines, teams_in
from cogs.lobby.opening import absences_told, check_guest, venue_of
from cogs.wording.tables import names_at
from locales import _
from rules.contract import Level
from rules.phrase import Phrase


@tapped(Verb.JOIN)
async def join(tap: Tap) -> None:
    async with tap.change() as loaded:
        lobby.join(loaded, tap.user)
    began = loaded.table.entries
    await tap.finish(_("Your game has begun.") if began else _("You have a seat in the lobby."))


@tapped(Verb.LEAVE_LOBBY, guarded=False)
async def leave(tap: Tap, only: Literal["", "invitation"] = "") -> None:
    async with tap.change() as loaded:
        was_invited = tap.user.id in loaded.table.invited
        (lobby.decline if only else lobby.leave)(loaded, tap.user.id)
    await tap.finish(
        _("You have declined the invitation.") if was_invited else _("You have left the lobby.")
    )


@tapped(Verb.START)
async def start(tap: Tap) -> None:
    async with tap.change() as loaded:
        lobby.start(loaded, tap.user.id)
    await tap.finish(_("Your game has begun."))


@tapped(Verb.FILL)
async def fill(tap: Tap) -> None:
    async with tap.change() as loaded:
        lobby.fill(loaded, tap.user.id)
    await tap.finish(_("Your game has begun."))


@tapped(Verb.WAIT_ON)
async def wait_on(tap: Tap) -> None:
    async with tap.change() as loaded:
        lobby.wait_on(loaded, tap.user.id)
    await tap.finish(_("The lobby stays open. I will tell you before it closes."))


@tapped(Verb.INVITE)
async def invite(tap: Tap) -> None:
    place, invited = (await tap.read()).table.place, [guest.id for guest in tap.chosen_people]
    for guest in tap.chosen_people:
        await check_guest(tap.interaction, guest.id, guest.name, place, is_bot=guest.is_bot)
    async with tap.change() as loaded:
        lobby.invite_as(loaded, tap.user.id, invited)
    await tap.show()
    if away := absences_told(loaded, invited):
        await tap.note(Screen(away))


@tapped(Verb.ADD_COMPUTER)
async def add_computer(tap: Tap, level: Level) -> None:
    if await _is_left_over(tap):
        return
    async with tap.change() as loaded:
        lobby.add_computer(loaded, tap.user.id, level)
    await _after_arranging(tap, loaded)


@tapped(Verb.REMOVE_COMPUTER)
async def remove_computer(tap: Tap, level: Level) -> None:
    if await _is_left_over(tap):
        return
    async with tap.change() as loaded:
        lobby.remove_computer(loaded, tap.user.id, level)
    await _after_arranging(tap, loaded)


@tapped(Verb.SEATS)
async def arrange_seats(
    tap: Tap,
    change: Literal["", "first", "swap"] = "",
    one: Number | None = None,
    other: Number = 0,
) -> None:
    if await _is_left_over(tap):
        return
    async with tap.change() as loaded:
        lobby.require_host(loaded, tap.user.id, Phrase("Only the host can arrange the seats."))
        if change == "first":
            lobby.choose_first(loaded, tap.user.id, one)
        elif change == "swap":
            lobby.swap(loaded, tap.user.id, one or 0, other)
    await tap.show()
    await _show_seats(tap, loaded)


@tapped(Verb.REMATCH)
async def rematch(tap: Tap) -> None:
    venue = venue_of(tap.interaction)
    if rematch_id := (await tap.read()).table.rematch_id:
        await tap.require_sight(rematch_id)
    await tap.at(await opening.rematch(tap.bot.tables, venue, tap.user, tap.route.table_id)).show()


async def _after_arranging(tap: Tap, loaded: LoadedTable) -> None:
    await tap.show()
    if loaded.table.entries:
        await tap.dismiss()
    elif tap.in_panel:
        await _show_seats(tap, loaded)


async def _show_seats(tap: Tap, loaded: LoadedTable) -> None:
    """As a note, so that it goes when the game begins."""
    await tap.note(_seats_screen(loaded), in_place=True, decision=loaded.table.decision)


async def _is_left_over(tap: Tap) -> bool:
    """A Seats panel that was too old to be removed at the start loses its controls when tapped."""
    if not (tap.in_panel and (await tap.read()).table.entries):
        return False
    await tap.note(Screen(_("This game has already started.")), in_place=True)
    return True


def _seats_screen(loaded: LoadedTable) -> Screen:
    table, names, teams = loaded.table, names_at(loaded.table), teams_in(loaded)
    seats = [*lobby_seats.seated(table)]

    def route(*words: object) -> Route:
        return Verb.SEATS(*words, table=table.id, decision=table.revision)

    starters = [Choice(_("Chance decides"), route("first", ""), emoji="🎲")]
    starters += [Choice(_("{name} starts", name=names.plain(s)), route("first", s)) for s in seats]
    controls: list[Control] = [Menu(_("Who starts?"), starters)]
    if swaps := [
        Choice(
            _("Swap {one} and {other}", one=names.plain(one), other=names.plain(other)),
            route("swap", one, other),
        )
        for one, other in combinations(seats, 2)
        if teams and teams[one] != teams[other]
    ]:
        controls.append(Menu(_("Change the teams"), swaps))
    lines = ["### " + _("Seats"), *seat_lines(loaded)]
    if table.first is None:
        lines.append("-# " + _("Chance decides who starts."))
    return Screen("\n".join(lines), controls=[*controls, *computer_menu(loaded)])
