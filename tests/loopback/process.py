"""The real `tablebee` command as a child process, always aimed at a loopback port."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.settings import NAMES
from tests.loopback.gateway import TOKEN
from tests.loopback.hurry import SKIP_FILE
from tests.loopback.world import PATIENCE

ROOT = Path(__file__).parents[2]
_BOUND_BY_MODES = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
"""Runs a command of root's without its power to ignore files' permissions."""


@dataclass(frozen=True)
class Ended:
    code: int
    output: str


class Command:
    """One run of the command in a folder. A setting of None is left out of its environment."""

    def __init__(self, port, folder, *arguments, bound_by_modes=False, **settings):
        self._arguments = [sys.executable, "-m", "tests.loopback.launch", str(port), *arguments]
        if bound_by_modes and os.geteuid() == 0:
            self._arguments[:0] = _BOUND_BY_MODES
        self._folder = folder
        inherited = {name: value for name, value in os.environ.items() if name not in NAMES}
        chosen = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": ROOT, "PYTHONUTF8": 1} | settings
        self._environ = inherited | {k: str(v) for k, v in chosen.items() if v is not None}
        self._heard = asyncio.Event()
        self.output = ""

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            *self._arguments,
            cwd=self._folder,
            env=self._environ,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            process_group=0,
            umask=0o022,
        )
        self._reader = asyncio.create_task(self._read())
        return self

    async def _read(self):
        async for line in self.process.stdout:
            self.output += line.decode()
            self._heard.set()
        self._heard.set()

    async def says(self, text):
        """Wait for the process to print something."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while text not in self.output and not self._reader.done():
                    await self._heard.wait()
                    self._heard.clear()
        assert text in self.output, f"It never said {text!r}:\n{self.output}"

    async def ended(self):
        """Wait for the process, and for any worker that it leaves behind."""
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.shield(self._reader)
                return Ended(await self.process.wait(), self.output)
        except TimeoutError:
            await self.kill()
            raise AssertionError(f"It did not end:\n{self.output}") from None

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.ended()

    async def kill(self):
        """`kill -9`, workers and all."""
        if not self._reader.done():
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        await self._reader
        await self.process.wait()


class Host:
    """A folder in which an operator types commands. Leaving it kills whatever still runs."""

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database = folder / "tablebee.db"
        self._commands = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, kind, error, traceback):
        for command in self._commands:
            await command.kill()
        if error:
            error.add_note(self.output)

    @property
    def output(self):
        return "".join(command.output for command in self._commands)

    async def start(self, *arguments, port=None, **settings):
        command = Command(port or self.discord.port, self.folder, *arguments, **settings)
        self._commands.append(await command.start())
        return command

    async def tablebee(self, *arguments, **settings):
        """Run a command to its end."""
        return await (await self.start(*arguments, **settings)).ended()

    async def skip(self, bot, seconds):
        """Let time pass at once, for Discord and for a bot that is at work throughout."""
        self.discord.ahead += seconds
        (self.folder / SKIP_FILE).write_text(str(self.discord.ahead))
        bot.process.send_signal(signal.SIGUSR1)
        await bot.says(f"{self.discord.ahead} seconds have been skipped")

    async def run_bot(self, **settings):
        """Start `tablebee run`, and wait until it is at work."""
        bot = await self.start("run", **settings)
        await bot.says("Tablebee is running")
        return bot
