"""What we rely on in Plotly.js and in Streamlit's page, although neither documents it."""

import json
import re

import pytest
from playwright.sync_api import expect

from paretoscope.ui import assets
from tools.browser import serve

PLOTLY_HINT = "Plotly.js has changed inside. Update assets/web/plotly_internals.js."
STREAMLIT_HINT = "Streamlit's page has changed. Update assets/web/streamlit_internals.js."

DRAW = """async () => {
  window.plot = document.body.appendChild(document.createElement("div"));
  window.trace = (x) => ({ type: "scatter", mode: "markers", x: [x], y: [1] });
  await Plotly.newPlot(plot, [trace(2)], {
    width: 400, height: 300, margin: { l: 50, r: 50, t: 20, b: 80 },
    xaxis: { range: [0, 10] }, yaxis: { range: [0, 4] },
  });
}"""


@pytest.fixture
def plotted(browser):
    """An empty page with one plot, so that a failure here can have no other cause."""
    page = browser.new_page()
    for script in (
        assets.plotly_script(),
        assets.WEB / "text.js",
        assets.WEB / "plotly_internals.js",
    ):
        page.add_script_tag(content=script.read_text("utf-8"))
    page.evaluate(DRAW)
    yield page
    page.close()


def test_plotly_says_where_its_axes_are(plotted):
    found = plotted.evaluate("""() => {
      try {
        const { x, y, ...sizes } = Paretoscope.plotlyInternals.geometry(plot);
        const probe = (axis) => [axis.start, axis.end, axis.toPixel(2), axis.toValue(axis.end)];
        return { x: probe(x), y: probe(y), ...sizes };
      } catch (error) {
        return String(error);
      }
    }""")
    assert found == {
        "x": [50, 350, 110, 10],
        "y": [20, 220, 120, 0],
        "width": 400,
        "height": 300,
        "area": {"left": 50, "top": 20, "bottomMargin": 80, "width": 300, "height": 200},
    }, PLOTLY_HINT


def test_plotly_has_a_layer_for_labels(plotted):
    assert plotted.evaluate("Paretoscope.plotlyInternals.topLayer(plot)?.tagName") == "g", (
        PLOTLY_HINT
    )


def test_plotly_moves_a_trace_without_a_full_redraw(plotted):
    # In the app a failure would only make drags slow, which no other test notices.
    assert plotted.evaluate("Paretoscope.plotlyInternals.moveTraces(plot, [trace(7)], [0])"), (
        PLOTLY_HINT
    )
    moved = plotted.locator(".scatterlayer .point").get_attribute("transform")
    assert moved == "translate(210,150)", PLOTLY_HINT


def test_markers_come_and_go_without_being_styled_again_unless_their_symbol_changes(plotted):
    move = """([x, symbol]) => {
      const moved = { ...trace(0), x, y: x.map(() => 1), marker: { symbol } };
      Paretoscope.plotlyInternals.moveTraces(plot, [moved], [0]);
      const nodes = [...plot.querySelectorAll(".point")];
      return nodes.map((one) => [one.getAttribute("transform"), one.style.fill === "red"]);
    }"""
    plotted.locator(".point").evaluate("e => { e.style.fill = 'red'; }")
    ends = [["translate(0,150)", True], ["translate(300,150)", True]]
    assert plotted.evaluate(move, [[0, None, 10]]) == ends, PLOTLY_HINT
    assert plotted.evaluate(move, [[10]]) == ends[1:], PLOTLY_HINT
    assert plotted.evaluate(move, [[0], "star"]) == [["translate(0,150)", False]], PLOTLY_HINT
    assert plotted.evaluate(move, [[None], "star"]) == []
    assert plotted.evaluate(move, [[0], "star"]) == [["translate(0,150)", False]], PLOTLY_HINT


def test_streamlit_serves_the_folder_of_a_component(browser, server):
    page = browser.new_page()
    with page.expect_response(re.compile(r"/link\.js"), timeout=90_000) as caught:
        page.goto(server.url)
    served = caught.value.body()
    page.close()
    assert served == (assets.WEB / "link.js").read_bytes(), (
        "Streamlit serves components elsewhere now. Update ui/shell/streamlit_internals.py."
    )


def test_streamlit_says_when_it_runs(visit):
    page = visit("/covers").page
    # A run must be long enough for Streamlit to show it, as that of another page is.
    states = page.evaluate("""() => new Promise((resolve) => {
      const seen = new Set();
      const note = () => {
        seen.add(Paretoscope.streamlitInternals.isRunning());
        if (seen.size === 2) resolve(2);
      };
      new MutationObserver(note).observe(document.body, { attributes: true, subtree: true });
      setTimeout(() => resolve(seen.size), 30000);
      document.querySelector("[data-testid=stSidebarNavLink][href$=environments]").click();
    })""")
    assert states == 2, STREAMLIT_HINT


def test_streamlit_has_the_elements_that_our_styles_name(visit):
    named = set(
        re.findall(r'data-testid="(\w+)"', (assets.ASSETS / "shell.css").read_text("utf-8"))
    )
    user = visit("/benchmarks?table=awaited.csv&step=why")
    user.page.get_by_test_id("stDataFrame").hover()
    expect(user.page.locator("[aria-label='Download as CSV']")).to_be_attached()
    expect(user.page.locator("[aria-label='Download as CSV']")).to_be_hidden()
    found = user.page.locator("[data-testid]").evaluate_all("all => all.map(e => e.dataset.testid)")
    # This one shows only during a long run.
    missing = named - set(found) - {"stStatusWidget"}
    assert not missing, "Streamlit has renamed these elements. Update assets/shell.css."


@pytest.mark.parametrize("address", ["/benchmarks", "/covers?present=1", "/?tour=full&stop=9"])
def test_a_redraw_does_not_restyle_the_whole_page(browser, visit, address):
    page = visit(address).page
    # A font or a widget that arrives late restyles the page too.
    page.wait_for_selector(".ps-live[data-ahead=done]", timeout=90_000)
    page.evaluate("document.fonts.ready.then(() => null)")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.locator(".ps-plot").first.evaluate(
        "(plot) => Plotly.relayout(plot, { 'xaxis.tickfont.size': 9 }).then(() => null)"
    )
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [
        event["args"].get("elementCount", 0)
        for event in events
        if event["name"] == "UpdateLayoutTree"
    ]
    assert 0 < sum(restyled) < page.locator("*").count(), "See the note on :has() in shell.css."


_PROBE = """
import socket
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from paretoscope.ui.shell import streamlit_internals as internals

server, own = runtime.get_instance(), get_script_run_ctx().session_id
internals.send_without_delay()
connection = server.get_client(own)._websocket._receive.__self__.transport.get_extra_info("socket")
st.text(f"no delay: {bool(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))}")
"""


def test_streamlit_lets_us_tune_a_connection(browser, tmp_path):
    (tmp_path / "probe.py").write_text(_PROBE)
    with serve(str(tmp_path / "probe.py")) as own:
        page = browser.new_page()
        page.goto(own.url)
        expect(page.get_by_text("no delay: True")).to_be_visible()
        page.close()
