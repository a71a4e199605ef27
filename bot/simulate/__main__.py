"""The simulator on its own."""

import argparse

from bot.simulate import add_arguments, run
from rules.contract import Refusal

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bot.simulate")
    add_arguments(parser)
    try:
        raise SystemExit(run(parser.parse_args()))
    except Refusal as refusal:
        parser.error(str(refusal))
