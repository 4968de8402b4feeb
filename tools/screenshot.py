"""Photograph pages of the app: python -m tools.screenshot FOLDER / "/benchmarks?t=3" [--dark]."""

import argparse
import re
from pathlib import Path

from tools.browser import chromium, serve, settle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("addresses", nargs="+", help="paths, with their URL parameters")
    parser.add_argument("--size", default="1366x768", help="the window, as WIDTHxHEIGHT")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--upload", type=Path, help="a file for each page's first drop zone")
    parser.add_argument("--screens", type=int, default=1, help="how far to scroll, in pictures")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    with serve() as server, chromium() as browser:
        for address in options.addresses:
            page = browser.new_page(
                viewport={"width": width, "height": height},
                color_scheme="dark" if options.dark else "light",
            )
            page.on("pageerror", lambda error: print("Script error:", error.stack))
            page.goto(server.url + address)
            settle(page)
            if options.upload:
                page.locator("input[type=file]").first.set_input_files(options.upload)
                page.wait_for_timeout(2000)
                settle(page)
            name = re.sub(r"\W+", "-", address).strip("-")[:80] or "home"
            for screen in range(options.screens):
                page.get_by_test_id("stMain").evaluate(f"e => e.scrollTop = {screen * height}")
                page.wait_for_timeout(600)
                suffix = f"-{screen + 1}" if screen else ""
                path = options.folder / f"{name}{suffix}.png"
                page.screenshot(path=path)
                print(path)
            page.close()


if __name__ == "__main__":
    main()
