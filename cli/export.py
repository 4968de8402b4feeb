"""`paretoscope export`: the guided tour as a static site."""

import argparse
from dataclasses import asdict
from pathlib import Path

from paretoscope.core import InputError
from paretoscope.ui.tour import ROUTES

from . import terminal

SUMMARY = "Write the guided tour as a static site that needs no server and no network."


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", help="the folder to write; made if missing")
    parser.add_argument(
        "--route", choices=ROUTES, default="full", help="which tour to write (default: full)"
    )
    parser.add_argument("--json", action="store_true", help="print what was written as JSON")


def run(args: argparse.Namespace) -> None:
    # Imported late, because it loads every page's scene, which the other commands do not need.
    from paretoscope.ui.export import INDEX, write_site

    if not args.directory:
        raise InputError("DIR is empty. Name a new or empty folder.")
    directory, stops = Path(args.directory), ROUTES[args.route]
    pages = write_site(
        directory,
        stops,
        progress=lambda index, stop: terminal.note(f"{index + 1} of {len(stops)}: {stop.title}"),
    )
    index = str(directory / INDEX)
    if args.json:
        terminal.say_json({"route": args.route, "index": index, "stops": list(map(asdict, pages))})
    else:
        terminal.say(f"Wrote {len(pages)} stops. Open {index}, or put the folder on a web server.")
