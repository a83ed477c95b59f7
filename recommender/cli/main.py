"""Parse the command line, run the command, and turn a mistake into one line."""

import argparse
import sys
from pathlib import Path

from recommender.cli.tour import tour
from recommender.data.load import load_ratings
from recommender.text import printable


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="recommender", description="Recommenders on our own linear algebra.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    command = commands.add_parser("tour", help="the whole chain in one run", epilog="example: recommender tour")
    command.add_argument("data", nargs="?", default="example", help="a MovieLens name, folder or zip")
    command.add_argument("--plot", type=Path, default=Path("tour.png"), metavar="FILE", help="default: tour.png")
    arguments = parser.parse_args(argv)
    try:
        tour(load_ratings(arguments.data), arguments.plot)
    except (ValueError, OSError) as error:
        print(f"recommender: {printable(error)}", file=sys.stderr)
        return 1
    return 0
