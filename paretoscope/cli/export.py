"""`paretoscope export`: a tour and the lessons as a static site."""

import argparse
import os
from dataclasses import asdict
from pathlib import Path

from paretoscope.core import InputError
from paretoscope.core.phrases import count
from paretoscope.ui.assets import BUILT_IN_TOURS

from . import terminal

SUMMARY = "Write a tour and the lessons as a static site that needs no server and no network."


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", help="the folder to write; made if missing")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--route", choices=BUILT_IN_TOURS, help="which built-in tour to write (default: full)"
    )
    # The app's own --tour may come before the command, and this one must not hide it.
    which.add_argument(
        "--tour", metavar="FILE", default=argparse.SUPPRESS, help="write the tour in this file"
    )
    parser.add_argument("--no-lessons", action="store_true", help="leave the lessons out")
    parser.add_argument("--json", action="store_true", help="print what was written as JSON")


def run(args: argparse.Namespace) -> None:
    # Imported late, because they load every page's scene, which the other commands do not need.
    from paretoscope.ui.export import INDEX, write_site
    from paretoscope.ui.tour import built_in, read_tour_file

    if not args.directory:
        raise InputError("DIR is empty. Name a new or empty folder.")
    directory = Path(os.path.expanduser(args.directory))
    route = (args.route or "full") if args.tour is None else None
    site = write_site(
        directory,
        built_in(route) if route else read_tour_file(args.tour),
        with_lessons=not args.no_lessons,
        progress=lambda number, total, title: terminal.note(f"{number} of {total}: {title}"),
    )
    index = str(directory / INDEX)
    if args.json:
        terminal.say_json({"route": route, "index": index, **asdict(site)})
    else:
        lessons = f" and {count(len(site.lessons), 'lesson')}" if site.lessons else ""
        terminal.say(
            f"Wrote {count(len(site.stops), 'stop')}{lessons}. Open {index}, or put the folder on "
            "a web server."
        )
