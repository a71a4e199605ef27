"""An operator's corrected data files, kept outside Tablebee so that they survive an upgrade."""

import sys
from pathlib import Path

from bot.settings import DATA_FILES, BadSettings, load_settings
from rules.components import use_corrected
from rules.games import KEYS


def use_data_files(folder: Path | None) -> list[Path]:
    """Returns those that are now in use."""
    used: dict[str, Path] = {}
    for file in filter(_is_meant_as_data, _entries(folder)):
        if (key := file.name.lower().removesuffix(".toml")) not in KEYS or file.parent != folder:
            names = ", ".join(f"{key}.toml" for key in KEYS)
            raise BadSettings(
                f"{file} belongs to no game. Put it straight into {folder} as one of: {names}."
            )
        if used.setdefault(key, file) != file:
            raise BadSettings(f"{used[key]} and {file} are for the same game. Keep one of them.")
        use_corrected(f"rules.{key}", file)
    return [*used.values()]


def unused_files(folder: Path | None) -> list[Path]:
    return [entry for entry in _entries(folder) if not _is_meant_as_data(entry)]


def _entries(folder: Path | None) -> list[Path]:
    """A folder that was copied whole from `rules/` is looked into. Hidden files are an editor's."""
    try:
        entries = sorted(e for e in folder.iterdir() if e.name[0] not in ".~") if folder else []
    except OSError as error:
        raise BadSettings(f"{DATA_FILES}: {folder} cannot be read: {error.strerror}.") from None
    copied = [e for e in entries if e.name.lower() in (*KEYS, "rules")]
    return [*entries, *(file for entry in copied for file in sorted(entry.rglob("*.toml")))]


def _is_meant_as_data(file: Path) -> bool:
    return file.name.lower().endswith((".toml", ".toml.txt"))


def data_folder() -> Path | None:
    """For the commands that need no other setting, and so must not fail on one."""
    try:
        return load_settings().data_files
    except BadSettings as fault:
        print(f"The settings are passed over: {fault}", file=sys.stderr)
        return None
