"""What the operator chooses, read from the environment and from `.env`."""

import io
import os
import re
import string
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from json import detect_encoding
from pathlib import Path

from dotenv.parser import parse_stream

from bot.problem import Problem
from bot.records.pace import DAY

TOKEN = "DISCORD_TOKEN"
DATABASE = "TABLEBEE_DATABASE"
CONTACT = "TABLEBEE_CONTACT"
LOG_LEVEL = "TABLEBEE_LOG_LEVEL"
DATA_FILES = "TABLEBEE_DATA_FILES"
BACKUPS = "TABLEBEE_BACKUP_FOLDER"
BACKUPS_KEPT = "TABLEBEE_BACKUPS_KEPT"
WORKERS = "TABLEBEE_WORKERS"
NAMES = (TOKEN, DATABASE, CONTACT, LOG_LEVEL, DATA_FILES, BACKUPS, BACKUPS_KEPT, WORKERS)

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
CONTACT_LIMIT = 200

HOW_TO_GET_A_TOKEN = f"""To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. In this folder, make a file named .env with the line {TOKEN}=the-token"""

# What comes along when a value is pasted.
_BLANKS = string.whitespace + "\u00a0\u200b\ufeff"
_QUOTES = "\"'`“”„‘’"
_FREE_TEXT = (DATABASE, CONTACT, DATA_FILES, BACKUPS)
_COMMENT = re.compile(r"(^|\s)#+(\s.*|$)")
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)\}|%(\w+)%")


class BadSettings(Problem):
    """A setting cannot be used. The text says what to change, and never quotes the token."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("tablebee.db")
    threads: bool = True
    """Whether a game moves into a thread of its own where it can."""
    makes_puzzles: bool = True
    """If not, there are only the few that come with the bot."""
    contact: str = ""
    """Where people report a problem."""
    log_level: str = "INFO"
    data_files: Path | None = None
    """A folder of corrected data files, such as honk.toml."""
    backup_folder: Path | None = None
    backups_kept: int = 7
    """With 0, no daily backup is made."""
    workers: int = 0
    """Processes that draw. With 0, as many as suit the machine."""

    @property
    def daily_folder(self) -> Path:
        return self.backup_folder or self.database.parent / "backups"

    @property
    def copies_kept_for(self) -> int:
        """Seconds after which the bot deletes any copy that it has made by itself."""
        return max(30, self.backups_kept + 1) * DAY

    @property
    def deletions_remembered_for(self) -> int:
        """Seconds. An entry of the ledger outlasts every such copy that was made before it."""
        return self.copies_kept_for + DAY


def load_settings(file: Path = Path(".env"), environ: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file, and an empty value counts as none."""
    values = {name: value for name, value in _read_file(file).items() if name in NAMES}
    values |= {name: value for name in NAMES if (value := _from_environment(name, environ))}
    database, data_files, backups = (
        _path(name, values[name], environ) if name in values else None
        for name in (DATABASE, DATA_FILES, BACKUPS)
    )
    return Settings(
        token=_token(values.get(TOKEN, "")),
        database=database or Settings.database,
        contact=_contact(values.get(CONTACT, "")),
        log_level=_log_level(values.get(LOG_LEVEL, Settings.log_level)),
        data_files=data_files,
        backup_folder=backups,
        backups_kept=_number(BACKUPS_KEPT, values, Settings.backups_kept, most=365),
        workers=_number(WORKERS, values, Settings.workers, most=32),
    )


def why_no_token(folder: Path = Path(), environ: Mapping[str, str] = os.environ) -> str:
    """Where a token seems to have been put instead, or else how to get one."""
    if (folder / ".env.txt").exists():
        return "Your editor has named the settings .env.txt: rename that to .env."
    with suppress(BadSettings):
        if _read_file(folder / ".env.example").get(TOKEN):
            return "It is in .env.example, which is only a pattern: rename that file to .env."
    for name, value in {**environ, **_read_file(folder / ".env")}.items():
        if re.fullmatch(r"((DISCORD|TABLEBEE|BOT)_?)*TOKEN", name.upper()) and value.strip():
            return f"There is one under {name}: call it {TOKEN}."
    return HOW_TO_GET_A_TOKEN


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
        # Other programs' settings may share the file, so only a near miss is a mistake.
        if name not in NAMES and (meant := get_close_matches(name, NAMES, n=1, cutoff=0.8)):
            raise BadSettings(f"{file}, line {line}: {name} is not a setting. Use {meant[0]}.")
        value, given = entry.value or "", written.partition("=")[2].strip(_BLANKS)
        if name in _FREE_TEXT and not given.startswith(("'", '"')):
            # The parser takes any " #" for a comment, and so would cut "Ask in #help" short.
            value = given if _unwrapped(given) != given else _COMMENT.sub("", given).strip()
            tail = re.search(r"\s#.*" if name == CONTACT else r"(^|\s)#.*", value)
            if tail and _unwrapped(value) == value:
                raise BadSettings(
                    f"{file}, line {line}: is “{tail[0].strip()}” a comment? If it is part of "
                    f"{name}, put the value in quotes. If not, put a space after the #."
                )
        elif given.startswith("#"):
            value = ""
        if value := _unwrapped(value.replace("\0", "\\")):
            values[name] = value
    return values


def _from_environment(name: str, environ: Mapping[str, str]) -> str:
    """Docker's `--env-file` passes a comment on as part of the value."""
    given = environ.get(name, "").strip(_BLANKS)
    if (value := _unwrapped(given)) != given or not (tail := re.search(r"(^|\s)#.*", given)):
        return value
    # A # that begins a word may name a channel, or a file that is there.
    if not _COMMENT.search(given) and (name == CONTACT or os.path.lexists(given)):
        return value
    comment = "a comment" if name == TOKEN else f"the comment “{tail[0].strip()}”"
    raise BadSettings(
        f"{name} has {comment} in its value. Move that to a line of its own; "
        "or, if it is part of the value, put the whole value in quotes."
    )


def _read_text(file: Path) -> str:
    try:
        raw = file.read_bytes()
        return raw.decode(detect_encoding(raw))
    except (FileNotFoundError, IsADirectoryError):  # Some call their virtual environment ".env".
        return ""
    except OSError as error:
        raise BadSettings(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSettings(f"{file}: save this file as UTF-8.") from None


def _unwrapped(value: str) -> str:
    """Without quotes that enclose all of it."""
    enclosed = re.fullmatch(f'[{_QUOTES}]([^"“”„]*)[{_QUOTES}]', value := value.strip(_BLANKS))
    return enclosed[1].strip(_BLANKS) if enclosed else value


def _path(name: str, value: str, environ: Mapping[str, str]) -> Path:
    def expanded(variable: re.Match[str]) -> str:
        if not (found := environ.get(variable[0].strip("${}%"))):
            raise BadSettings(f"{name} uses {variable[0]}, which is not set. Write the path out.")
        return found

    # A file that has such a name is the one in use, and must not be left for an empty one.
    text = value if os.path.lexists(value) else _VARIABLE.sub(expanded, value)
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _number(name: str, values: Mapping[str, str], default: int, most: int) -> int:
    value = values.get(name, str(default)).lower()
    if value in ("off", "no", "none", "false", "auto"):
        return default if value == "auto" else 0
    if not (value.isascii() and value.isdecimal() and len(value) < 9 and int(value) <= most):
        raise BadSettings(f"{name} must be a whole number from 0 to {most}.")
    return int(value)


def _token(value: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", value).strip(_BLANKS + _QUOTES)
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
