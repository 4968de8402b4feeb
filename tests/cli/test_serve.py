import os
import socket
import sys

import pytest
from streamlit import config, net_util
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import bootstrap
from streamlit.web import cli as streamlit_cli
from streamlit.web.server import server_util

from paretoscope import ROOT
from paretoscope.cli import serve
from tests.support.advice import run_cli


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


def test_by_default_the_app_is_private(monkeypatch, tmp_path, capsys):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["paretoscope"])
    monkeypatch.setattr(serve.runpy, "run_module", lambda *_, **__: calls.append(sys.argv[1:]))
    monkeypatch.setattr(serve, "free_port", lambda address, wanted: wanted)
    assert run_cli(capsys, "--no-browser", "--port", 9000).status == 0
    ((_, app, *flags),) = calls
    # Streamlit's own parser refuses a flag that it does not know.
    settings = streamlit_cli.main_run.make_context("run", [app, *flags]).params
    assert app == str(serve.ROOT / "app.py")
    assert (settings["server_address"], settings["server_port"]) == ("127.0.0.1", 9000)
    assert (settings["browser_gatherUsageStats"], settings["server_headless"]) == (False, True)
    assert settings["runner_postScriptGC"] is False


def test_the_environment_overrules_the_file_but_not_privacy(monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_MAX_UPLOAD_SIZE", "500")
    monkeypatch.setenv("STREAMLIT_BROWSER_GATHER_USAGE_STATS", "true")
    flags = serve.streamlit_flags("127.0.0.1", 9000)
    assert not any("maxUploadSize" in flag for flag in flags)
    assert "--browser.gatherUsageStats=false" in flags


def test_a_busy_or_impossible_port_gets_one_message(capsys, listener):
    for port, message in [(listener, "is in use"), (70000, "from 1 to 65535")]:
        run = run_cli(capsys, "--no-browser", "--port", port)
        assert (run.status, run.err.count("\n")) == (2, 1)
        assert message in run.err


def test_open_takes_saved_work_for_this_computer_alone(monkeypatch, tmp_path, capsys):
    sample = serve.ROOT / "tests" / "ui" / "version-1.paretoscope"
    (tmp_path / "cut").write_bytes(sample.read_bytes()[:900])
    monkeypatch.setattr(sys, "argv", ["paretoscope"])
    monkeypatch.setattr(serve.runpy, "run_module", lambda *_, **__: None)
    monkeypatch.setattr(serve, "free_port", lambda address, wanted: 8501)
    monkeypatch.setenv("PARETOSCOPE_WORK", "")
    for words, message in [
        ([tmp_path / "cut"], "damaged"),
        ([tmp_path / "absent"], "Check the path"),
        ([ROOT / "assets" / "tours" / "short.toml"], "with --tour"),
        ([sample, "--tour", sample], "with --open"),
        ([sample, "--address", "0.0.0.0"], "everyone"),
    ]:
        run = run_cli(capsys, "--no-browser", "--open", *words)
        assert (run.status, message in run.err, os.environ["PARETOSCOPE_WORK"]) == (2, True, "")
    assert run_cli(capsys, "--no-browser", "--open", sample).status == 0
    assert os.environ["PARETOSCOPE_WORK"] == str(sample)


def test_a_busy_default_port_is_passed_over(monkeypatch, listener):
    monkeypatch.setattr(serve, "_PORTS", [listener, 0])
    assert serve.free_port("127.0.0.1", None) == 0


def test_the_browser_opens_once_the_server_answers(monkeypatch, listener):
    opened = []
    monkeypatch.setattr(serve.webbrowser, "open", opened.append)
    serve._open_when_up("127.0.0.1", listener)
    assert opened == [f"http://127.0.0.1:{listener}"]


@pytest.mark.parametrize("address", ["0.0.0.0", "::"])
def test_the_public_address_is_never_looked_up(monkeypatch, capsys, address):
    """No server starts and no socket opens: only the two places that would ask are run."""
    asked = []
    monkeypatch.setattr(net_util, "get_external_ip", lambda: asked.append(address))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "192.0.2.7")
    monkeypatch.setattr(serve, "free_port", lambda address, wanted: wanted)
    monkeypatch.setattr(sys, "argv", ["paretoscope"])
    monkeypatch.setattr(config, "is_manually_set", lambda name: name == "server.address")

    def start(*_, **__):
        with patch_config_options({"server.address": address, "server.headless": True}):
            bootstrap._print_url(is_running_hello=False)
            assert not server_util.is_url_from_allowed_origins("http://other.example")

    start()
    assert len(asked) == 2, "Streamlit asks in another way now. See skip_public_address."
    capsys.readouterr()
    monkeypatch.setattr(serve.runpy, "run_module", start)
    run = run_cli(capsys, "--no-browser", "--port", 9000, "--address", address)
    assert (run.status, len(asked)) == (0, 2)
    assert "192.0.2.7" in run.out
