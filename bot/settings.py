"""What the operator chooses, read from the environment and from `.env`."""

import codecs
import io
import os
import re
import string
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream

from bot.problem import Problem

TOKEN = "DISCORD_TOKEN"
DATABASE = "TABLEBEE_DATABASE"
CONTACT = "TABLEBEE_CONTACT"
LOG_LEVEL = "TABLEBEE_LOG_LEVEL"
NAMES = (TOKEN, DATABASE, CONTACT, LOG_LEVEL)

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
CONTACT_LIMIT = 200

HOW_TO_GET_A_TOKEN = f"""To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. In this folder, make a file named .env with the line {TOKEN}=the-token"""

# Quotes and invisible characters that come along when a value is pasted.
_WRAPPING = string.whitespace + "\"'`“”„‘’\u00a0\u200b\ufeff"


class BadSettings(Problem):
    """A setting cannot be used. The text says what to change, and never quotes the token."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("tablebee.db")
    threads: bool = True
    """Whether a game moves into a thread of its own where it can."""
    contact: str = ""
    """Where people report a problem."""
    log_level: str = "INFO"


def load_settings(file: Path = Path(".env"), environ: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file, and an empty value counts as none."""
    values = _read_file(file)
    values |= {name: value for name in NAMES if (value := environ.get(name, "").strip(_WRAPPING))}
    return Settings(
        token=_token(values.get(TOKEN, "")),
        database=Path(os.path.expanduser(values.get(DATABASE, Settings.database))),  # noqa: PTH111
        contact=_contact(values.get(CONTACT, "")),
        log_level=_log_level(values.get(LOG_LEVEL, Settings.log_level)),
    )


def _read_file(file: Path) -> dict[str, str]:
    # Hidden from the parser, which would find a tab and a line break in "C:\tables\new.db".
    text = _read_text(file).replace("\\", "\0").replace("\ufeff", "")
    values = {}
    for entry in parse_stream(io.StringIO(text, newline=None)):
        written = entry.original.string
        line = entry.original.line + written[: -len(written.lstrip())].count("\n")
        if entry.error or (entry.key and entry.value is None):
            raise BadSettings(f"{file}, line {line}: write each setting as NAME=value.")
        name = (entry.key or "").upper()
        if name not in NAMES:
            # Other programs' settings may share the file, so only a near miss is a mistake.
            if meant := get_close_matches(name, NAMES, n=1, cutoff=0.8):
                raise BadSettings(f"{file}, line {line}: {name} is not a setting. Use {meant[0]}.")
        elif value := (entry.value or "").replace("\0", "\\").strip(_WRAPPING):
            values[name] = value
    return values


def _read_text(file: Path) -> str:
    try:
        raw = file.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # Some call their virtual environment ".env".
        return ""
    except OSError as error:
        raise BadSettings(f"{file} cannot be read: {error.strerror}.") from None
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if utf16 else "utf-8")
    except UnicodeDecodeError:
        raise BadSettings(f"{file}: save this file as UTF-8.") from None
    if "\0" in text:
        raise BadSettings(f"{file}: save this file as UTF-8.")
    return text


def _token(value: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", value).strip(_WRAPPING)
    if not re.fullmatch(r"[\w.+/=-]*", token, re.ASCII):
        raise BadSettings(
            f"{TOKEN} has a space or another character that no token has. "
            "Paste the token again, with nothing around it."
        )
    return token


def _contact(value: str) -> str:
    if len(value) > CONTACT_LIMIT:
        raise BadSettings(f"{CONTACT} has {len(value)} characters. The limit is {CONTACT_LIMIT}.")
    return value


def _log_level(value: str) -> str:
    level = "WARNING" if value.upper() == "WARN" else value.upper()
    if level not in LOG_LEVELS:
        raise BadSettings(f"{LOG_LEVEL} must be one of {', '.join(LOG_LEVELS).lower()}.")
    return level
