// The panels of a frame: a Plotly figure that is updated in place, and a small table.
(() => {
  const P = window.Paretoscope;
  const CONFIG = { displayModeBar: false, showSendToCloud: false, typesetMath: false, showTips: false, doubleClick: false };
  const POINT_FIELDS = new Set(["x", "y", "z", "text", "hovertext", "customdata", "symbol"]);
  const NARROW_WIDTH = 450;
  const CLICK_PIXELS = 5; // A pointer that moves further than this is dragging.
  const GLYPHS = {
    circle: "●", square: "■", diamond: "◆", "triangle-up": "▲", "triangle-down": "▼", star: "★",
    x: "✖", cross: "✚", "circle-open": "○", "square-open": "□", "diamond-open": "◇",
  };

  // `base` with the values of `over` laid on top, at every depth.
  const merge = (base, over) => {
    const isObject = (value) => value && typeof value === "object" && !Array.isArray(value);
    const merged = { ...base };
    for (const [key, value] of Object.entries(over)) {
      merged[key] = isObject(value) && isObject(base[key]) ? merge(base[key], value) : value;
    }
    return merged;
  };

  function layoutFor(figure, look, width, height) {
    const { font, scale } = look;
    const axis = {
      gridcolor: look.grid, linecolor: look.muted, showline: true, zeroline: false,
      tickfont: { color: look.muted, size: font.size - 1 }, title: { font: { size: font.size } },
      exponentformat: "power", minorloglabels: "complete", ticks: "outside", ticklen: 3,
      tickcolor: look.muted,
    };
    // In 3D, type already grows with the figure, and Plotly does not thin out ticks that collide.
    const type3d = { tickfont: { color: look.muted, size: Math.min(font.size, 16) - 1 }, title: { font: { size: Math.min(font.size, 18) } }, nticks: 4 };
    const axis3d = { ...axis, ...type3d, showbackground: false, showspikes: false, ticks: "" };
    const layout = merge({
      font: { ...font, color: look.ink }, width, height, showlegend: false, hovermode: "closest",
      paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 56, r: 12, t: 8, b: 42 },
      hoverlabel: { bgcolor: look.paper, bordercolor: look.muted, font: { ...font, color: look.ink }, align: "left" },
      // A finger should scroll the page, not zoom the figure.
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
      ...(figure.layout.scene ? { scene: { xaxis: axis3d, yaxis: axis3d, zaxis: axis3d } } : { xaxis: axis, yaxis: axis }),
    }, figure.layout);
    if (figure.label_margin && width >= NARROW_WIDTH) layout.margin.r = figure.label_margin;
    for (const side of "lrtb") layout.margin[side] *= scale;
    // A frame that comes while the user is turning the figure must not turn it back.
    layout.uirevision ??= JSON.stringify([axesOf(figure), figure.layout.scene?.camera]);
    return layout;
  }

  const axesOf = ({ layout }) => JSON.stringify([layout.xaxis, layout.yaxis, !layout.scene]);
  const asPoint = ([x, y, z]) => ({ x, y, z });
  const cameraNumbers = ({ eye, center }) => [eye, center].flatMap((point) => [point?.x, point?.y, point?.z])
    .map((value) => Number((value ?? 0).toFixed(3)));

  function rangeNumbers([low, high]) {
    const digits = 3 - Math.floor(Math.log10(Math.abs(high - low)));
    return [low, high].map((value) => Number(value.toFixed(Math.min(Math.max(digits, 0), 20))));
  }

  // Ticks that were chosen for the whole axis may all lie outside a zoom. Names and counts keep theirs.
  function zoomedAxis({ ticktext, dtick, type } = {}, range) {
    const keepsTicks = ticktext || (dtick === 1 && type !== "log");
    return { range, autorange: false, ...(keepsTicks ? {} : { tickmode: "auto" }) };
  }

  // A zoom is the ends of both axes or, in 3D, the places of the eye and of what it looks at.
  function withZoom(figure, zoom) {
    if (zoom?.length !== (figure.layout.scene ? 6 : 4)) return figure;
    const over = figure.layout.scene
      ? { scene: { camera: { eye: asPoint(zoom), center: asPoint(zoom.slice(3)) } } }
      : { xaxis: zoomedAxis(figure.layout.xaxis, zoom.slice(0, 2)), yaxis: zoomedAxis(figure.layout.yaxis, zoom.slice(2)) };
    return { ...figure, layout: merge(figure.layout, over) };
  }

  // Lines grow with the scale. Markers and their text grow less, or they would crowd each other.
  function enlarge(trace, { scale, markerScale = Math.sqrt(scale) }) {
    if (scale === 1) return;
    if (trace.line?.width) trace.line.width *= scale;
    if (trace.textfont?.size) trace.textfont.size *= Math.sqrt(scale);
    if (typeof trace.marker?.size === "number" && trace.marker.size < 20) trace.marker.size *= markerScale;
  }

  // Plotly skips an empty trace, which then could not be moved. So it gets one point that draws nothing.
  function fillIfEmpty(trace) {
    if (trace.type === "scatter" && !trace.x.length) Object.assign(trace, { x: [null], y: [null] });
  }

  // All of a figure except its points. While this stays the same, moving the traces is enough.
  function outlineOf(data, layout) {
    return JSON.stringify([layout, data], (key, value) => (POINT_FIELDS.has(key) ? typeof value : value));
  }

  // A character that looks like the trace, and its colour.
  P.legendMark = (trace) => {
    const first = (value) => (Array.isArray(value) ? value[0] : value);
    if (trace.fillcolor || trace.type === "bar") return { glyph: "▇", colour: trace.fillcolor ?? first(trace.marker.color) };
    // Where each point is filled or open, the legend's mark does not depend on which comes first.
    const symbol = Array.isArray(trace.marker?.symbol) ? trace.marker.symbol[0]?.replace(/-open$/, "") : trace.marker?.symbol;
    if (trace.mode?.includes("markers")) return { glyph: GLYPHS[symbol] ?? "●", colour: first(trace.marker.color) };
    return { glyph: { solid: "━━", dot: "•••" }[trace.line?.dash ?? "solid"] ?? "╸╸╸", colour: trace.line?.color };
  };

  function legendEntry(trace, parent) {
    const entry = P.element("span", "ps-key", parent);
    const swatch = P.element("span", "", entry, { "aria-hidden": "true" });
    const { glyph, colour } = P.legendMark(trace);
    if (trace.fillcolor || trace.type === "bar") {
      swatch.className = "ps-swatch-area";
      swatch.style.background = colour;
    } else if (trace.mode?.includes("markers")) {
      swatch.textContent = glyph;
      swatch.style.color = colour;
    } else {
      swatch.className = "ps-swatch-line";
      const style = { solid: "solid", dot: "dotted" }[trace.line?.dash ?? "solid"] ?? "dashed";
      swatch.style.borderTop = `3px ${style} ${colour}`;
    }
    P.write(P.element("span", "", entry), trace.name);
  }

  // The traces and the layout that Plotly is given, as a copy, since Plotly writes into them.
  function prepare(original, look, width, height) {
    const figure = structuredClone(original);
    for (const trace of figure.data) enlarge(trace, look);
    figure.data.forEach(fillIfEmpty);
    const layout = layoutFor(figure, look, width, height);
    const axesWidth = (width - layout.margin.l - layout.margin.r) / Math.sqrt(look.scale);
    // A trace may give its text's height in the units of the axes, which then have equal scales.
    for (const trace of figure.data.filter(({ meta }) => meta?.textHeight)) {
      const { xaxis, yaxis, margin: { l, r, t, b } } = layout;
      const unit = Math.min((width - l - r) / (xaxis.range[1] - xaxis.range[0]), (height - t - b) / (yaxis.range[1] - yaxis.range[0]));
      trace.textfont.size = Math.max(trace.meta.textHeight * unit, 10);
    }
    return { data: figure.data.filter(({ meta }) => !(meta?.minWidth > axesWidth)), layout };
  }

  // Draw a figure once, for a saved picture.
  P.drawStill = async (box, figure, look, width, height) => {
    const { data, layout } = prepare(figure, look, width, height);
    await Plotly.newPlot(box, data.filter(({ meta }) => !meta?.isForEditing), layout, CONFIG);
    P.drawLabels(box, figure.labels, look.font, look.paper);
  };

  P.FigurePanel = class {
    constructor(box, user) {
      Object.assign(this, { box, user });
      const head = P.element("div", "ps-panel-head", box);
      this.title = P.element("span", "ps-title", head);
      const tools = P.element("span", "ps-tools", head);
      this.unzoom = this.tool(tools, "Unzoom", "Show the whole figure", () => user.zoom(box.dataset.panel, null));
      for (const format of ["SVG", "PNG"]) {
        this.tool(tools, format, `Download this figure as ${format}`, () => user.saveFigure(box.dataset.panel, format.toLowerCase()));
      }
      this.legend = P.element("div", "ps-legend", box);
      this.frame = P.element("div", "ps-plot-frame", box, { role: "figure" });
      this.plot = P.element("div", "ps-plot", this.frame);
      this.handles = new P.Handles(this.frame, this.plot, user);
      P.listenForBrush(this.plot, user, () => this.figure?.brush);
      this.caption = P.element("div", "ps-caption", box);
      this.resizeObserver = new ResizeObserver(() => {
        const hasChanged = this.measure();
        if (hasChanged && this.figure) this.draw();
      });
      this.resizeObserver.observe(this.frame);
    }

    tool(parent, text, name, action) {
      const button = P.element("button", "ps-tool", parent, { type: "button", title: name, "aria-label": name });
      button.textContent = text;
      button.addEventListener("click", action);
      return button;
    }

    // Note the size, and return whether it has changed. This makes the browser lay the page out,
    // which is too slow to do for every frame.
    measure() {
      const before = String(this.size);
      this.size = [this.frame.clientWidth, this.frame.clientHeight];
      return String(this.size) !== before;
    }

    // Take a zoom for this figure, and return whether it fits. It lasts while the axes mean the same.
    // With another `occasion`, such as the next stop of a tour, the same numbers count as a new zoom.
    takeZoom(figure, zoom, occasion) {
      const key = `${occasion} ${zoom}`;
      if (key !== this.zoomKey) Object.assign(this, { zoomKey: key, zoomAxes: axesOf(figure) });
      this.zoom = this.zoomAxes === axesOf(figure) ? zoom : undefined;
      return this.zoom === zoom;
    }

    zoomed(figure) {
      return withZoom(figure, this.zoom);
    }

    reportZoom() {
      const { scene, xaxis, yaxis } = this.plot.layout;
      const zoom = scene ? cameraNumbers(P.plotlyInternals.camera(this.plot)) : [xaxis.range, yaxis.range].flatMap(rangeNumbers);
      // A plain click is no turn.
      if (scene && String(zoom) === String(cameraNumbers(this.figure.layout.scene.camera))) return;
      this.user.zoom(this.box.dataset.panel, zoom);
    }

    // Write the words only. The view does so for all panels before it calls `paint`, so that each plot
    // is drawn once, in the space that is left.
    update(whole, look) {
      const figure = this.zoomed(whole);
      this.unzoom.hidden = figure === whole;
      const content = JSON.stringify([figure, look]);
      if (content === this.content) return;
      Object.assign(this, { content, figure, look, isStale: true });
      P.write(this.title, figure.title);
      P.write(this.caption, figure.caption);
      this.frame.classList.toggle("ps-brushable", Boolean(figure.brush));
      this.frame.setAttribute("aria-label", P.plainText(figure.title));
      const named = figure.data.filter(({ name }) => name);
      const legendContent = JSON.stringify(named.map(({ name, line, marker }) => [name, line, marker?.color]));
      if (legendContent === this.legendContent) return;
      this.legendContent = legendContent;
      this.legend.replaceChildren();
      for (const trace of named) legendEntry(trace, this.legend);
    }

    paint() {
      if (this.isStale) this.draw();
    }

    draw() {
      if (!this.size) this.measure();
      const [width, height] = this.size;
      if (width < 20 || height < 20) return;
      this.isStale = false;
      const isFirstDrawing = !this.outline;
      const { data, layout } = prepare(this.figure, this.look, width, height);
      const outline = outlineOf(data, layout);
      const traces = data.map((trace) => JSON.stringify(trace));
      const changed = [...traces.keys()].filter((at) => traces[at] !== this.traces?.[at]);
      const wasMoved = outline === this.outline && P.plotlyInternals.moveTraces(this.plot, data, changed);
      if (!wasMoved) Plotly.react(this.plot, data, layout, CONFIG);
      P.plotlyInternals.freeCamera(this.plot);
      Object.assign(this, { outline, traces });
      if (isFirstDrawing) this.listen();
      this.drawOverlays();
    }

    listen() {
      this.plot.on("plotly_relayout", (changes) => {
        this.drawOverlays();
        if (Object.keys(changes).some((key) => key.includes("range"))) this.reportZoom();
      });
      // Plotly reports no turn that ends outside the figure or is made by a finger, and the wheel a notch late.
      const reportTurn = () => { if (this.figure.layout.scene && this.plot.isConnected) this.reportZoom(); };
      this.plot.addEventListener("pointerdown", () => window.addEventListener("pointerup", reportTurn, { once: true }), true);
      this.plot.addEventListener("wheel", reportTurn, { passive: true });
      this.plot.on("plotly_doubleclick", () => this.user.zoom(this.box.dataset.panel, null));
      const choose = (value) => {
        if (this.figure.click && value !== undefined) this.user.change({ [this.figure.click]: value }, false);
      };
      // In 3D, Plotly reports a click for every point that passes under a held button, also while the
      // picture is being turned. So there a point is chosen only if the pointer is lifted where it went down.
      let pointedAt;
      let pressed;
      this.plot.on("plotly_hover", ({ points }) => { pointedAt = points[0]?.customdata; });
      this.plot.on("plotly_unhover", () => { pointedAt = undefined; });
      this.plot.on("plotly_click", ({ points }) => {
        pointedAt = points[0]?.customdata;
        if (!this.figure.layout.scene) choose(pointedAt);
      });
      this.plot.addEventListener("pointerdown", (event) => { pressed = event; }, true);
      this.plot.addEventListener("pointermove", ({ clientX, clientY }) => {
        if (pressed && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > CLICK_PIXELS) pressed = null;
      }, true);
      this.plot.addEventListener("pointerup", () => {
        if (pressed && this.figure.layout.scene) choose(pointedAt);
        pressed = null;
      }, true);
    }

    drawOverlays() {
      const labels = this.figure.label_margin && this.size[0] < NARROW_WIDTH ? [] : this.figure.labels;
      P.drawLabels(this.plot, labels, this.look.font, this.look.paper);
      this.handles.show(this.figure.handles);
    }

    remove() {
      this.resizeObserver.disconnect();
      Plotly.purge(this.plot);
      this.box.remove();
    }
  };

  P.TablePanel = class {
    constructor(box) {
      this.box = box;
      this.title = P.element("span", "ps-title", P.element("div", "ps-panel-head", box));
      this.table = P.element("table", "", P.element("div", "ps-scroll", box, { tabindex: 0 }));
      this.caption = P.element("div", "ps-caption", box);
    }

    update(table) {
      const content = JSON.stringify(table);
      if (content === this.content) return;
      this.content = content;
      P.write(this.title, table.title);
      P.write(this.caption, table.caption);
      // Cells stay in place, so that only those whose words have changed are laid out again.
      const fill = (part, tag, rows) => {
        while (part.rows.length > rows.length) part.deleteRow(-1);
        rows.forEach((cells, at) => {
          const row = part.rows[at] ?? part.insertRow();
          while (row.cells.length > cells.length) row.deleteCell(-1);
          cells.forEach((cell, column) => P.write(row.cells[column]?.firstChild ?? P.element("div", "", P.element(tag, "", row)), cell));
        });
      };
      fill(this.table.createTHead(), "th", [table.header]);
      fill(this.table.tBodies[0] ?? this.table.createTBody(), "td", table.rows);
    }

    paint() {}

    remove() {
      this.box.remove();
    }
  };
})();
