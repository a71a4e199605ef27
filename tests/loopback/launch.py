"""`python -m tests.loopback.launch PORT ARGUMENTS`: the real command, aimed at a local port."""

import os
import sys
from itertools import count

from tests import rasters


def main():
    # Imported here because each worker process loads this module again.
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    from bot.cli import main as tablebee
    from tests.loopback import hurry

    hurry.set_picture_patience()
    if sys.argv[2:3] in (["run"], ["demo"]):
        from bot.tables import lobby

        seeds = count()
        lobby.new_seed = lambda: str(next(seeds))  # Tests deal the same games each time.
    if sys.argv[2:3] == ["run"]:
        hurry.install()

    port = int(sys.argv[1])
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    return tablebee(sys.argv[2:])


if __name__ == "__mp_main__" and rasters.FOLDER in os.environ:  # In a worker, under pytest.
    rasters.share_rasters()
if __name__ == "__main__":
    sys.exit(main())
