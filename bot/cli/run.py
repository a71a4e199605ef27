"""`tablebee run`: start, stay alive, stop cleanly, and say what is wrong if it cannot."""

import asyncio
import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.app import build
from bot.cli.logs import start_logging
from bot.cli.stopping import until_stopped
from bot.client import CHANNEL_PERMISSIONS, THREAD_PERMISSIONS, Tablebee
from bot.host import copies, health
from bot.host.daily_backup import DailyBackup
from bot.host.data_files import unused_files, use_data_files
from bot.host.open_database import open_store
from bot.problem import Problem
from bot.settings import TOKEN, Settings
from bot.store import Store, StoreError, upkeep
from bot.store.ledger import Ledger
from locales import check_catalogues

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004
SPARE_LOGINS = 100
REJECTED = (
    f"Discord rejected the token in {TOKEN}. Open your application at "
    "https://discord.com/developers/applications, choose Bot, then Reset Token, and use that. "
    "The client secret and the public key are not tokens."
)


def run_quickly(settings: Settings) -> None:
    """`run`, on the fastest event loop that the system has."""
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(run(settings))


async def run(settings: Settings) -> None:
    start_logging(settings)
    for file in use_data_files(settings.data_files):
        log.info("Using the data file %s", file.absolute())
    for file in unused_files(settings.data_files):
        log.warning("%s is not used: a data file is named after its game, as honk.toml is.", file)
    check_catalogues()
    copies.make_private(settings)
    async with open_store(settings.database) as store:
        log.info("Games are kept in %s", settings.database.absolute())
        try:
            await _move_ids_if_new(store)
            async with build(settings, store) as bot:
                await until_stopped(_connect(bot, settings.token), _keep_pulse(bot, settings))
        except StoreError as error:
            raise Problem(f"Tablebee cannot start: {error}. Run `tablebee doctor`.") from None
        finally:
            health.mark(settings.database, healthy=False)
    log.info("Stopped. Every game is saved.")


async def _move_ids_if_new(store: Store) -> None:
    """Controls that the bot posted from an earlier database may still be in Discord."""
    async with store.transaction() as db:
        if not await upkeep.last_id(db):
            await Ledger(store.path).move_ids(db)


async def _connect(bot: Tablebee, token: str) -> None:
    with _explained():
        await bot.login(token)
        assert bot.application_id is not None
        bot.scheduler.chores.append(DailyBackup(bot.tables, bot.settings, bot.application_id))
        await _offer_the_bot(bot)
        gc.freeze()  # All that has been imported is then spared every collection.
        gc.set_threshold(10_000)  # Most of a tap's objects are then gone before a collection comes.
        limits = await bot.fetch_session_start_limits()
        if pause := login_pause(limits):
            log.warning(
                "Only %d of today's %d logins are left: is the bot being restarted over and over? "
                "Waiting %.0f seconds, because Discord resets the token when they run out.",
                limits.remaining,
                limits.total,
                pause,
            )
            await asyncio.sleep(pause)
        await bot.connect()


async def _offer_the_bot(bot: Tablebee) -> None:
    """A new application's Add App button installs the commands alone. A private one has none."""
    application = bot.application
    if application is None or not application.bot_public or application.custom_install_url:
        return
    config = application.guild_integration_config
    given = (config and config.oauth2_install_params) or application.install_params
    if given and "bot" in given.scopes:
        return
    try:
        await application.edit(
            guild_install_scopes=["bot", "applications.commands"],
            guild_install_permissions=CHANNEL_PERMISSIONS | THREAD_PERMISSIONS,
        )
    except (discord.HTTPException, discord.RateLimited) as error:
        log.warning("Add App may install the commands without the bot: %s", error)
    else:
        log.info("Add App now installs the bot, with the permissions that it needs")


def login_pause(limits: discord.SessionStartLimits) -> float:
    """Seconds to wait so that no loop of restarts, however fast, uses up the day's logins."""
    if limits.remaining > limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(limits.remaining - SPARE_LOGINS, 1)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Problem(REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise Problem(REJECTED) from None
        raise Problem(f"Discord ended the connection ({error.code}). Start again.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Problem(
            f"Discord's certificate cannot be checked: {error.certificate_error}\n"
            "On macOS, run Install Certificates.command in Python's folder under Applications. "
            "Elsewhere, install the ca-certificates package, and check this machine's clock."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise Problem(
            f"Discord cannot be reached: {str(error) or 'no answer'}\n"
            "Check this machine's network and firewall, then start again."
        ) from None
    except (discord.HTTPException, discord.RateLimited, discord.GatewayNotFound) as error:
        raise Problem(
            f"Discord would not let the bot start: {str(error)[:300]}\n"
            "See https://discordstatus.com, and start again in a few minutes."
        ) from None


async def _keep_pulse(bot: Tablebee, settings: Settings) -> None:
    """Tell the tables' clocks and the health check that the bot is at work, while it is."""
    was_healthy, bot.tables.clocks.has_pulse = False, True
    while True:
        healthy = bot.healthy()
        try:
            if healthy:
                await bot.tables.clocks.heartbeat()
            health.mark(settings.database, healthy, bot.scheduler.lateness)
        except Exception:
            # A full disk must not end the bot. The health check will find the mark stale.
            log.exception("The heartbeat could not be written")
        if healthy and not was_healthy:
            log.info("Tablebee is running")
        elif was_healthy and not healthy:
            log.warning("The gateway or the scheduler is down. Turn clocks stand still meanwhile.")
        was_healthy = healthy
        await asyncio.sleep(health.INTERVAL if healthy else 0.1)
