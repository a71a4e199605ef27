"""An operator's corrected data files, kept outside Tablebee so that they survive an upgrade."""

import sys
from pathlib import Path

from bot.settings import DATA_FILES, BadSettings, load_settings
from rules.components import use_corrected
from rules.games import KEYS


def use_data_files(folder: Path | None) -> list[Path]:
    """Returns those that are now in use."""
    if folder is None:
        return []
    try:
        files = sorted(file for file in folder.iterdir() if ".toml" in file.name.lower())
    except OSError as error:
        raise BadSettings(f"{DATA_FILES}: {folder} cannot be read: {error.strerror}.") from None
    # Hidden files, and those that end otherwise, are an editor's own.
    files = [f for f in files if f.suffix.lower() in (".toml", ".txt") and f.name[0] not in ".~"]
    for file in files:
        if (key := file.name.lower().removesuffix(".toml")) not in KEYS:
            names = ", ".join(f"{key}.toml" for key in KEYS)
            raise BadSettings(f"{file} belongs to no game. Rename it to one of: {names}.")
        use_corrected(f"rules.{key}", file)
    return files


def data_folder() -> Path | None:
    """For the commands that need no other setting, and so must not fail on one."""
    try:
        return load_settings().data_files
    except BadSettings as fault:
        print(f"The settings are passed over: {fault}", file=sys.stderr)
        return None
