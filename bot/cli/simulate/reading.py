"""Turns what was typed into a game, its options and its players, or says what is wrong."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from rules.contract import AnyGame, Refusal
from rules.games import KEYS, game_for, seats_in_words
from rules.playout import PLAYERS

T = TypeVar("T")

_SWITCH = {"yes": True, "no": False, "on": True, "off": False, "true": True, "false": False}


def read_game(typed: str) -> AnyGame:
    return game_for(_one_of({key: key for key in KEYS}, typed, "a game"))


def read_players(typed: str, seat_counts: range) -> tuple[str, ...]:
    known = {str(player): str(player) for player in PLAYERS}
    players = tuple(_one_of(known, name, "a player") for name in re.findall(r"[^,\s]+", typed))
    if len(players) not in seat_counts:
        allowed = seats_in_words(seat_counts)
        raise Refusal(f"This game takes {allowed} players, but --seats names {len(players)}.")
    return players


def read_options(game: AnyGame, settings: Iterable[str]) -> Any:
    fields = {field.name: field for field in msgspec.structs.fields(game.options_type)}
    chosen = {}
    for setting in settings:
        if not fields:
            raise Refusal("This game has no options, so leave out --option.")
        name, equals, typed = setting.partition("=")
        field = _one_of(fields, name, "an option of this game")
        if not equals:
            raise Refusal(f"Give the option a value, as in --option {field.name}=VALUE.")
        chosen[field.name] = _read_value(field, typed)
    try:
        return game.options_type(**chosen)
    except ValueError as error:
        raise Refusal(f"These options do not go together: {error}") from None


def _read_value(field: msgspec.structs.FieldInfo, typed: str) -> object:
    what = f"a value of {field.name}"
    match inspect.type_info(field.type):
        case inspect.BoolType():
            return _one_of(_SWITCH, typed, what)
        case inspect.LiteralType(values=values):
            return _one_of({str(value): value for value in values}, typed, what)
        case inspect.EnumType(cls=kind):
            members: Iterable[Enum] = kind
            return _one_of({str(member.value): member for member in members}, typed, what)
    try:
        return msgspec.convert(typed.strip(), field.type, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{typed!r} is not {what}: {error}.") from None


def _one_of(known: Mapping[str, T], typed: str, what: str) -> T:
    for name, value in known.items():
        if _plain(name) == _plain(typed):
            return value
    raise Refusal(f"{typed!r} is not {what}. Choose from: {', '.join(known)}.")


def _plain(name: str) -> str:
    """Without case or punctuation, and with an umlaut the same whether written ö, oe or o."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
    return re.sub("([aou])e", r"\1", letters)
