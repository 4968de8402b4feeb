"""A wheel built from the tracked files is complete, and works outside the checkout."""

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
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = ("app.py", ".streamlit/", "assets/", "cli/", "core/", "pages/", "ui/")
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


def test_the_wheel_holds_every_file_of_the_app_and_no_other(wheel, tracked):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {f"paretoscope/{name}" for name in tracked if name.startswith(SHIPPED)}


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


def test_the_installed_command_makes_a_shortlist(scripts, tmp_path):
    (tmp_path / "scores.csv").write_text(
        "model,reading,maths\nreader,90,40\nsolver,40,90\nallrounder,80,80\nweak,30,30\n"
    )
    options = ["scores.csv", "--size", "1", "--json"]
    result = json.loads(run(scripts / "paretoscope", "shortlist", *options, cwd=tmp_path))
    assert sorted(result["pareto"]) == ["allrounder", "reader", "solver"]
    assert result["shortlist"] == ["allrounder"]
    assert result["radius"] == pytest.approx(10)


def test_the_installed_command_serves_the_app_to_this_computer_only(scripts, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--port", str(port), "--no-browser"]
    with running(scripts / "paretoscope", *options, cwd=tmp_path) as server:
        answer = first_answer(f"http://127.0.0.1:{port}/_stcore/health", server)
        assert answer == b"ok", (tmp_path / "log").read_text()
        addresses = {
            connection.laddr.ip
            for process in [server, *server.children(recursive=True)]
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
    assert addresses - {"::1"} == {"127.0.0.1"}
