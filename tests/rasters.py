"""The tests start dozens of bots. Each would take seconds to rasterise the same art again."""

import os
from hashlib import sha256
from pathlib import Path

FOLDER = "LOOPBACK_RASTERS"
"""The variable that names where one run's processes share them."""


def share_rasters():
    import resvg_py

    real, folder = resvg_py.svg_to_bytes, Path(os.environ[FOLDER])

    def shared(*args, **options):
        file = folder / sha256(repr((args, options)).encode()).hexdigest()
        if not file.exists():
            (partial := folder / str(os.getpid())).write_bytes(real(*args, **options))
            partial.replace(file)
        return file.read_bytes()

    resvg_py.svg_to_bytes = shared
