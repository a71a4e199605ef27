"""The languages that Tablebee speaks: one gettext catalogue each, in this folder.

Whoever begins an answer or a public message sets the language with `speaking`.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations
from importlib.resources import files
from typing import Literal

from babel import Locale, lists, numbers

from locales.reading import compiled
from rules.phrase import Phrase

ENGLISH = "en"
_SHIPPED = sorted(f.name[:-3] for f in files(__name__).iterdir() if f.name.endswith(".po"))
LANGUAGES = (ENGLISH, *_SHIPPED)

_language: ContextVar[str | None] = ContextVar("language", default=ENGLISH)


def language() -> str:
    if (code := _language.get()) is None:
        raise RuntimeError("A cached drawing serves every language: pass it its words.")
    return code


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """With None, any attempt to translate fails. That guards what is cached."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def speak(code: str) -> None:
    """For the rest of the current task, which answers one person."""
    _language.set(spoken(code))


def fingerprint() -> str:
    """Changes with any catalogue."""
    texts = ((files(__name__) / f"{code}.po").read_bytes() for code in _SHIPPED)
    return hashlib.sha256(b"".join(texts)).hexdigest()


def check_catalogues() -> None:
    """Raise BadCatalogue now, and not when someone is first spoken to in that language."""
    for code in _SHIPPED:
        _catalogue(code)


def spoken(code: str) -> str:
    """Our language for one of Discord's, such as "de" or "pt-BR"; English if we have none."""
    wanted = code.replace("-", "_")
    return next((c for c in (wanted, wanted.partition("_")[0]) if c in LANGUAGES), ENGLISH)


def locale() -> Locale:
    """For Babel's lists, numbers and dates. Our English is British."""
    return _locale(language())


def N_(message: str) -> str:
    """Marks a constant for the catalogues. Whoever shows it passes it through `_`."""
    return message


def _(message: str | Phrase, /, **arguments: object) -> str:
    """A whole sentence or label in the reader's language, with its `{placeholders}` filled."""
    if isinstance(message, str):
        return _filled(message and _catalogue(language()).gettext(message), arguments)
    if message.many is None:
        return _(message.message, **message.arguments)
    return ngettext(message.message, message.many, message.count, **message.arguments)


def ngettext(one: str, many: str, count: int, /, **arguments: object) -> str:
    """The form that the language gives this number, which also fills `{count}`."""
    text = _catalogue(language()).ngettext(one, many, abs(count))
    return _filled(text, {"count": count} | arguments)


def pgettext(context: str, message: str, /, **arguments: object) -> str:
    """For English words that have more than one translation."""
    return _filled(_catalogue(language()).pgettext(context, message), arguments)


def listing(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    """As in "a, b and c"."""
    parts = list(items)
    return parts[0] if len(parts) == 1 else lists.format_list(parts, style, locale())


def decimal(number: float, pattern: str = "#,##0.#") -> str:
    """As in "1,234.5"."""
    return numbers.format_decimal(number, pattern, locale())


def _filled(text: str, arguments: Mapping[str, object]) -> str:
    if not arguments:
        return text
    if Phrase in map(type, arguments.values()):
        arguments = {k: _(v) if isinstance(v, Phrase) else v for k, v in arguments.items()}
    return text.format_map(arguments)


@cache
def _locale(code: str) -> Locale:
    return Locale.parse("en_GB" if code == ENGLISH else code)


@cache
def _catalogue(code: str) -> NullTranslations:
    """Compiled on first use, so that a `.po` file works however Tablebee was installed."""
    if code == ENGLISH:
        return NullTranslations()
    return compiled(files(__name__) / f"{code}.po")
