"""The project is one package with one copy of core, both installed from a wheel and in a checkout."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import urllib.request
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.support.visitor import Visitor, require_chromium
from tools.browser import chromium

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = ("app.py", ".streamlit/", "assets/", "pages/", "paretoscope/")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def venv_folder(prefix, name):
    return Path(sysconfig.get_path(name, "venv", {"base": prefix, "platbase": prefix}))


@pytest.fixture(scope="module")
def tracked():
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs a git checkout, to tell which files belong to the project")
    names = run("git", "ls-files", "-z", cwd=ROOT).split("\0")
    # A new file of the app counts before it is added, or a page in the making would fail here.
    new = run("git", "ls-files", "-z", "--others", "--exclude-standard", "--", *SHIPPED, cwd=ROOT)
    names += new.split("\0")
    return [name for name in names if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def wheel(tracked, tmp_path_factory):
    """Built by way of a source distribution, so that a file missing from either is noticed."""
    source = tmp_path_factory.mktemp("source")
    for name in tracked:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
    (built,) = (source / "dist").glob("*.whl")
    return built


@pytest.fixture(scope="module")
def prefix(wheel, tmp_path_factory):
    """A virtual environment that holds the wheel, and borrows this one's dependencies."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, symlinks=os.name != "nt")
    pip = [sys.executable, "-m", "pip", "--python", folder]
    run(*pip, "install", "--no-deps", "--no-index", wheel, cwd=folder)
    borrowed = [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    (venv_folder(folder, "purelib") / "borrowed.pth").write_text("\n".join(borrowed))
    return folder


@pytest.fixture(scope="module")
def scripts(prefix):
    return venv_folder(prefix, "scripts")


@pytest.fixture
def users_folder(tmp_path):
    """A working directory whose own modules are named like our packages."""
    for name in ("core", "ui", "cli"):
        (tmp_path / f"{name}.py").write_text(f"raise SystemExit('imported the wrong {name}')")
    return tmp_path


@contextmanager
def running(*command, cwd):
    """Start a process, with its output in `cwd/log`, and end it and its children afterwards."""
    with (cwd / "log").open("w") as log:
        process = psutil.Popen(
            command, cwd=cwd, env=ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [*process.children(recursive=True), process]:
                member.kill()
        process.wait()


def first_answer(url, server):
    """Wait for a starting server to answer. Return None if it stops or never does."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(url, timeout=5) as response:
            return response.read()
        time.sleep(0.1)
    return None


@contextmanager
def installed_app(scripts, cwd):
    """Serve the installed app, and yield its address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with running(scripts / "paretoscope", "--port", str(port), "--no-browser", cwd=cwd) as server:
        assert first_answer(f"{url}/_stcore/health", server) == b"ok", (cwd / "log").read_text()
        yield url, server


def test_the_wheel_holds_every_file_of_the_app_and_no_other(wheel, tracked):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {
        "paretoscope/" + name.removeprefix("paretoscope/")
        for name in tracked
        if name.startswith(SHIPPED)
    }


def test_only_paretoscope_lands_in_site_packages(prefix):
    entries = venv_folder(prefix, "purelib").iterdir()
    names = {entry.name for entry in entries if entry.suffix != ".dist-info"}
    assert names - {"borrowed.pth"} == {"paretoscope"}


def test_the_installed_library_imports_and_finds_its_example(prefix, scripts, tmp_path):
    code = (
        "from paretoscope import core\n"
        "from paretoscope.core.examples import example_items, example_table\n"
        "assert tuple(example_table().scores.index) == example_items().names\n"
        "print(core.__file__)"
    )
    location = run(scripts / "python", "-c", code, cwd=tmp_path)
    assert Path(location.strip()).is_relative_to(prefix)


def test_every_installed_module_imports_beside_the_users_own(scripts, users_folder, tracked):
    modules = [
        ".".join(Path(name).with_suffix("").parts).removesuffix(".__init__")
        for name in tracked
        if name.startswith("paretoscope/") and name.endswith(".py")
    ]
    code = f"import sys, {', '.join(modules)}; print({{'core', 'ui', 'cli'}} & set(sys.modules))"
    assert run(scripts / "python", "-c", code, cwd=users_folder).strip() == "set()"


def test_a_checkout_has_one_core_under_either_name():
    code = (
        "import core, paretoscope.core as inner\n"
        "print(all(getattr(core, name) is getattr(inner, name) for name in inner.__all__))"
    )
    assert run(sys.executable, "-c", code, cwd=ROOT).strip() == "True"


def test_the_app_of_a_checkout_starts():
    code = (
        "from streamlit.testing.v1 import AppTest\n"
        "app = AppTest.from_file('app.py', default_timeout=120).run()\n"
        "print(len(app.title), len(app.exception))"
    )
    assert run(sys.executable, "-c", code, cwd=ROOT).split() == ["1", "0"]


def test_the_source_needs_no_symbolic_link(tracked):
    assert [name for name in tracked if (ROOT / name).is_symlink()] == []


def test_the_installed_command_writes_a_report(scripts, users_folder):
    (users_folder / "scores.csv").write_text("model,a,b\nAnt,90,40\nBee,40,90\n")
    run(scripts / "paretoscope", "recommend", "scores.csv", "--report", "r.html", cwd=users_folder)
    assert "Try Ant and Bee." in (users_folder / "r.html").read_text("utf-8")


def test_the_installed_command_makes_a_list(scripts, tmp_path):
    (tmp_path / "scores.csv").write_text(
        "model,reading,maths\nreader,90,40\nsolver,40,90\nallrounder,80,80\nweak,30,30\n"
    )
    options = ["scores.csv", "--size", "1", "--json"]
    result = json.loads(run(scripts / "paretoscope", "recommend", *options, cwd=tmp_path))
    assert sorted(result["pareto"]) == ["allrounder", "reader", "solver"]
    assert result["models"] == ["allrounder"]
    assert result["radius"] == pytest.approx(10)


def test_the_installed_command_serves_the_app_to_this_computer_only(scripts, tmp_path):
    with installed_app(scripts, tmp_path) as (_, server):
        addresses = {
            connection.laddr.ip
            for process in [server, *server.children(recursive=True)]
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
    assert addresses - {"::1"} == {"127.0.0.1"}


@pytest.mark.browser
def test_the_installed_app_draws_its_pages(scripts, users_folder):
    require_chromium()

    def look_at(url):
        with chromium() as browser:
            user = Visitor(browser, url).open("/covers?p=2")
            assert user.value("p") == "2"
            assert user.page.locator(".ps-plot .main-svg").count()
            assert user.go_to("Choose a model").panel("list").locator("tbody tr").count() == 5
            assert user.leave() == []

    # A thread can drive only one Playwright, and the other browser tests keep one on this thread.
    with installed_app(scripts, users_folder) as (url, _), ThreadPoolExecutor() as pool:
        pool.submit(look_at, url).result()
