"""Reads the data file that says what is in a game's box."""

import re
import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
from json import detect_encoding
from typing import TypeVar

import msgspec

T = TypeVar("T")


class BadComponents(Exception):
    """A data file cannot be used. The text names the file and the entry."""


_corrected: dict[str, Traversable] = {}


def components_file(package: str) -> Traversable:
    return _corrected.get(package) or files(package) / "components.toml"


def use_corrected(package: str, file: Traversable) -> None:
    """Use this file in place of a game's own. Call it before the game is first set up."""
    _corrected[package] = file


def read_components(file: Traversable, kind: type[T]) -> T:
    """Read and check a data file.

    A ValueError from a struct's `__post_init__` is reported with its entry, like a wrong type.
    """
    raw = file.read_bytes()
    try:
        return msgspec.convert(tomllib.loads(raw.decode(detect_encoding(raw))), kind)
    except UnicodeDecodeError:
        raise BadComponents(f"{file}: save this file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadComponents(f"{file}: {error}") from None
    except msgspec.ValidationError as error:
        raise BadComponents(f"{file}: {_in_plain_words(error)}") from None


def _in_plain_words(error: msgspec.ValidationError) -> str:
    """People count from 1, so `$.deck[7].kind` becomes "deck, entry 8, kind"."""
    fault, _, path = str(error).replace("Invalid enum value", "Unknown value").partition(" - at ")
    steps = [f"entry {int(s) + 1}" if s.isdigit() else s for s in re.findall(r"\w+", path)]
    return f"{fault} (at {', '.join(steps)})" if steps else fault
