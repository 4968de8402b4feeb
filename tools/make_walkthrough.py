"""Remake the pictures of docs/walkthrough.md and of the README: python -m tools.make_walkthrough."""

from pathlib import Path

from playwright.sync_api import Page, expect

from tools.browser import chromium, serve, settle

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "walkthrough"
_SIDEBAR = 210
_WIDTH = 1366


def _photograph(page: Page, name: str, heading: str, height: int) -> None:
    page.wait_for_timeout(1000)
    box = page.get_by_role("heading", name=heading).bounding_box()
    assert box is not None
    page.screenshot(
        path=FOLDER / f"{name}.png",
        clip={"x": _SIDEBAR, "y": box["y"] - 6, "width": _WIDTH - _SIDEBAR, "height": height},
    )


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": _WIDTH, "height": 800})
        page.goto(f"{server.url}/explore")
        settle(page)
        _photograph(page, "explore", "Explore my table", 785)
        page.goto(f"{server.url}/benchmarks?size=3")
        settle(page)
        _photograph(page, "list", "Models to try", 666)
        page.set_viewport_size({"width": _WIDTH, "height": 3000})
        _photograph(page, "test", "Test on your task", 482)
        for done in range(1, 5):
            page.get_by_role("button", name="Simulate this round").click()
            expect(page.get_by_text(f"Round {done + 1} of")).to_be_visible()
            settle(page)
        _photograph(page, "decision", "Decide", 492)


if __name__ == "__main__":
    main()
