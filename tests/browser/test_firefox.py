"""The main paths in Firefox. Playwright cannot drive a stock Firefox, so Mozilla's own client does."""

import base64
import json
import os
import shutil
import socket
import subprocess
from functools import partial

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from paretoscope.ui.export import write_site
from paretoscope.ui.tour import built_in

TEXT = "return document.querySelector(arguments[0])?.textContent ?? ''"


class Firefox:
    def __init__(self, client, downloads):
        self.client, self.downloads = client, downloads

    def until(self, condition):
        return Wait(self.client, timeout=60).until(lambda _: condition())

    def text(self, selector):
        return self.client.execute_script(TEXT, [selector])

    def sees(self, selector, words):
        return self.until(lambda: words in self.text(selector))

    def click(self, words):
        path = f"//*[self::button or self::a or self::summary][normalize-space()='{words}']"
        self.until(lambda: self.client.find_elements("xpath", path))[0].click()

    def press(self, key):
        self.client.actions.sequence("key", "keys").key_down(key).key_up(key).perform()

    def drag_changes_the_picture_before_release(self):
        self.until(lambda: self.client.find_elements("css selector", ".ps-plot .scatterlayer path"))
        before, slider = (
            self.text(".ps-headline"),
            self.client.find_element("css selector", "[type=range]"),
        )
        mouse = self.client.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=slider).pointer_down().pointer_move(
            130, 0, origin=slider
        ).perform()
        self.until(lambda: self.text(".ps-headline") != before)
        self.client.actions.release()
        return True

    def save_screenshot(self, path):
        path.write_bytes(base64.b64decode(self.client.screenshot(full=False)))


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        (pytest.fail if os.environ.get("PARETOSCOPE_REQUIRE_BROWSER") else pytest.skip)(
            "Firefox is not on PATH"
        )
    profile, downloads = (tmp_path_factory.mktemp(name) for name in ("profile", "downloads"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "marionette.port": port,
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
    }
    lines = (
        f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in settings.items()
    )
    (profile / "user.js").write_text("".join(lines))
    process = subprocess.Popen(
        [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    )
    try:
        client = Marionette(host="127.0.0.1", port=port)
        client.start_session(timeout=90)
        client.set_window_rect(width=1366, height=860)
        yield Firefox(client, downloads)
        client.delete_session()
    finally:
        process.terminate()
        process.wait()


def test_the_app_in_firefox(firefox, server, tmp_path):
    firefox.client.navigate(server.url)
    assert firefox.drag_changes_the_picture_before_release()
    firefox.click("Study: start with the question")
    assert firefox.sees(".ps-step-title", "new task")

    firefox.client.navigate(f"{server.url}/?tour=full&stop=15")
    assert firefox.sees(".ps-step-title", "Exponential weights")
    firefox.press(Keys.PAGE_DOWN)
    assert firefox.sees(".ps-step-title", "The theorem")
    assert firefox.drag_changes_the_picture_before_release()
    firefox.click("Share")
    firefox.click("Save as a slide (PNG)")
    slides = partial(firefox.downloads.glob, "16-the-theorem-*.png")
    assert firefox.until(lambda: any(slide.stat().st_size > 50_000 for slide in slides()))

    table = tmp_path / "table.csv"
    table.write_text("model,maths accuracy,code accuracy\nAlder,90,60\nBirch,60,90\nCedar,80,80\n")
    firefox.client.navigate(f"{server.url}/benchmarks")
    assert firefox.sees(".ps-headline", "Try")
    # Streamlit loads the uploader's code on first use, which may end after the first picture.
    choosers = partial(firefox.client.find_elements, "css selector", ".st-key-upload [type=file]")
    firefox.until(choosers)[0].send_keys(str(table))
    assert firefox.sees("[data-panel=list]", "Cedar")
    assert firefox.sees(".ps-work[data-state=kept]", "is kept")
    firefox.click("Save my work")
    assert firefox.until(lambda: list(firefox.downloads.glob("my-work-*.paretoscope")))
    firefox.client.navigate(f"{server.url}/benchmarks")
    assert firefox.sees("[data-panel=list]", "Cedar")
    firefox.click("Forget my work")
    assert firefox.sees("[data-panel=list]", "Llama")


def test_a_course_site_in_firefox(firefox, tmp_path):
    write_site(tmp_path, built_in("short"), max_frames=10)
    firefox.client.navigate((tmp_path / "index.html").as_uri())
    firefox.click("Present it")
    assert firefox.sees(".ps-presenting .ps-step-title", "The question")
    firefox.press(Keys.PAGE_DOWN)
    assert firefox.sees(".ps-step-title", "Part I")
    assert firefox.drag_changes_the_picture_before_release()
    firefox.client.navigate((tmp_path / "tradeoffs.html").as_uri() + "#how-many")
    firefox.click("It falls")
    assert firefox.sees(".ps-verdict", "Right.")
