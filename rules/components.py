"""Reads the data file that says what is in a game's box."""

import re
import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
from json import detect_encoding
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import inspect

T = TypeVar("T")

_CURLY = "“”„‘’«»"
_PLAINER = {
    r"`array` of length >= (\d+)": r"at least \1 entries",
    r"`array` of length <= (\d+)": r"at most \1 entries",
    r"`array` of length (\d+)": r"\1 entries",
    r"`int` >= (\d+)": r"a whole number of at least \1",
    r"`int` <= (\d+)": r"a whole number of at most \1",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`bool`": "true or false",
    "`str`": "a text in quotes",
    "`array`": "a list in [ ]",
    "`object`": "a table in { }",
    "Object missing required field": "There is no",
}
"""msgspec's words for programmers, and ours for the owner of a box."""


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
    try:
        raw = file.read_bytes()
        # Editors differ in their line ends, their spaces and their accents.
        text = "\n".join(normalize("NFKC", raw.decode(detect_encoding(raw))).splitlines())
        return msgspec.convert(_respelt(tomllib.loads(text), inspect.type_info(kind), ""), kind)
    except OSError as error:
        raise BadComponents(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadComponents(f"{file}: save this file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadComponents(f"{file}: {error}{_syntax_hint(text, error)}") from None
    except msgspec.ValidationError as error:
        raise BadComponents(f"{file}: {_in_plain_words(error)}") from None


def _respelt(value: Any, kind: inspect.Type, path: str) -> Any:
    """With each field and each named value in our letter case. An unknown one is refused."""
    match kind, value:
        case inspect.StructType(fields=fields), dict():
            types, found = {field.encode_name: field.type for field in fields}, {}
            for key, item in value.items():
                if key not in types and not kind.forbid_unknown_fields:
                    continue
                name = _known(key, [*types], f"There is an unknown field `{key}`", path)
                if name in found:
                    raise msgspec.ValidationError(f"`{name}` is given twice - at {path}")
                found[name] = _respelt(item, types[name], f"{path}.{name}")
            return found
        case inspect.CollectionType(item_type=item_type), list():
            return [_respelt(item, item_type, f"{path}[{n}]") for n, item in enumerate(value)]
        case inspect.TupleType(item_types=item_types), list() if len(value) == len(item_types):
            return [_respelt(item, item_types[n], f"{path}[{n}]") for n, item in enumerate(value)]
        case inspect.EnumType(cls=members), _:
            return _known(value, [m.value for m in members], f"Unknown value {value!r}", path)
        case inspect.LiteralType(values=values), _:
            return _known(value, [*values], f"Unknown value {value!r}", path)
    return value


def _known(given: Any, allowed: list[Any], fault: str, path: str) -> Any:
    def key(value: object) -> str:
        return re.sub(r"[ -]", "_", str(value).strip().lower())

    for value in allowed:
        if key(value) == key(given):
            return value
    raise msgspec.ValidationError(
        f"{fault}. Use one of: {', '.join(map(str, allowed))} - at {path}"
    )


def _syntax_hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1].strip() if at else ""
    if re.search(f"[{_CURLY}]", re.sub(r'"[^"]*"|#.*', "", line)):
        return f'. Replace the curly quotes with straight ones (") in: {line}'
    return line and f". Check the quotes, commas and brackets in and before: {line}"


def _in_plain_words(error: msgspec.ValidationError) -> str:
    """People count from 1, so `$.deck[7].kind` becomes "deck, entry 8, kind"."""
    fault, _, path = str(error).partition(" - at ")
    for jargon, plain in _PLAINER.items():
        fault = re.sub(jargon, plain, fault)
    steps = [f"entry {int(s) + 1}" if s.isdigit() else s for s in re.findall(r"\w+", path)]
    return f"{fault} (at {', '.join(steps)})" if steps else fault
