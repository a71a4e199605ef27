"""A made-up language with no Latin letters, in which whatever bypasses the catalogue shows."""

import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from string import ascii_letters
from unittest.mock import patch

import locales
from locales import update
from render.kit import sprites

PSEUDO = "el"
_GREEK = str.maketrans(ascii_letters, "αβγδεζηθιϊκλμνοπϋρστυφχψωάΑΒΓΔΕΖΗΘΙΪΚΛΜΝΟΠΫΡΣΤΥΦΧΨΩΆ")
_UNTRANSLATED = r"`[^`]*`|<[^<>]*>|\]\([^()]*\)|https?://\S+"
"""Commands, mentions, times and links are the same in every language."""


@cache
def template():
    return update.template()


class _Pseudo(NullTranslations):
    """It knows what the extraction finds, and no more."""

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return _greek(message) if template().get(message, context) else message

    def ngettext(self, one, many, count):
        return _greek(one if count == 1 else many) if template().get(one) else many


def _greek(text):
    parts = re.split(rf"(\{{[^{{}}]*\}}|{_UNTRANSLATED})", text)
    return "".join(p if i % 2 else p.translate(_GREEK) for i, p in enumerate(parts))


@contextmanager
def pseudo_language():
    """Adds it to the languages, for `speaking(PSEUDO)` or a person whose Discord is in Greek."""
    real = locales._catalogue
    with (
        patch.object(locales, "LANGUAGES", (*locales.LANGUAGES, PSEUDO)),
        patch.object(locales, "_catalogue", lambda c: _Pseudo() if c == PSEUDO else real(c)),
    ):
        yield


def bypassing(text, allowed=()):
    """The English words in a text of the made-up language. Labels such as B or M14 are none."""
    for name in sorted(allowed, key=len, reverse=True):
        text = text.replace(name, " ")
    return re.findall(r"[A-Za-z][a-z]+|[A-Z]{3,}", re.sub(_UNTRANSLATED, " ", text))


def lettered(*pictures):
    """Each line that is written into pictures, as its text and size, with no sprite kept."""
    lines, real = [], sprites.ImageDraw.ImageDraw.text

    def text(self, xy, words, fill, font, *args, **kwargs):
        lines.append((words, font.size))
        return real(self, xy, words, fill, font, *args, **kwargs)

    kept = {key: held for key, held in sprites.cached._kept.items() if _is_wordless(key[0])}
    with (
        patch.object(sprites.cached, "_kept", kept),
        patch.object(sprites.cached, "_keep", kept.__setitem__),
        patch.object(sprites.ImageDraw.ImageDraw, "text", text),
    ):
        for picture in pictures:
            with locales.speaking(picture.language):
                picture.draw()
    for key in kept.keys() - sprites.cached._kept.keys():
        sprites.cached._keep(key, kept[key])
    return lines


def _is_wordless(draw):
    return draw.__name__ in ("sprite", "plate")
