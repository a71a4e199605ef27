"""The log: one stream, on standard error, with no token in it."""

import logging
import re

from bot.settings import Settings

# An error about a connection may quote the address, which holds an interaction's token.
_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class _Formatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _IN_ADDRESS.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings.token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Libraries stay at INFO or above: their debug lines hold whole requests and rows, with
    # interaction tokens and players' secrets.
    logging.basicConfig(handlers=[handler], level=max(level, logging.INFO))
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    logging.getLogger("discord.client").addFilter(
        lambda record: "voice will NOT be supported" not in record.getMessage()
    )
