// The only script that relies on what Plotly.js does not document. tests/browser/test_internals.py
// fails if any of it changes.
(() => {
  const P = window.Paretoscope;
  const POINT_FIELDS = ["x", "y", "z", "text", "hovertext", "customdata"];
  const NO_TRANSITION = { duration: 0 };

  // An axis in pixels from the plot's left or top edge. It runs from `start` to `end`.
  function axisInPixels(axis) {
    return {
      start: axis._offset,
      end: axis._offset + axis._length,
      toPixel: (value) => axis._offset + axis.d2p(value),
      toValue: (pixel) => axis.p2d(pixel - axis._offset),
    };
  }

  // Where a drawn plot has put things. `area` is what lies within its margins. A 3D plot has no x and y.
  function geometry(plot) {
    const { width, height, xaxis, yaxis, _size: size } = plot._fullLayout;
    return {
      width,
      height,
      area: { left: size.l, top: size.t, bottomMargin: size.b, width: size.w, height: size.h },
      x: xaxis && axisInPixels(xaxis),
      y: yaxis && axisInPixels(yaxis),
    };
  }

  // The SVG group that lies above the traces.
  function topLayer(plot) {
    return plot.querySelector(".infolayer");
  }

  // A 3D plot's camera as it stands. Plotly writes a turn into the layout of the first drawing, so
  // `plot.layout` does not have it once the plot has been drawn again.
  const camera = (plot) => plot._fullLayout.scene._scene.getCamera();

  // Each drawing of a 3D plot sets its camera's clock half a second ahead, and the camera ignores the
  // mouse until that time has come. This sets the clock back.
  function freeCamera(plot) {
    const now = performance.now();
    for (const part of Object.values(plot._fullLayout.scene?._scene?.camera.view._active ?? {})) {
      if (part._time) part._time = part._time.map((time) => Math.min(time, now));
    }
  }

  function replacePoints(plot, index, trace) {
    const full = plot._fullData[index];
    for (const field of POINT_FIELDS) {
      if (field in trace) full[field] = trace[field];
    }
    if (full.marker && trace.marker?.symbol) full.marker.symbol = trace.marker.symbol;
    if (trace.type === "scatter") full._length = Math.min(trace.x.length, trace.y.length);
    const points = full._module.calc(plot, full);
    // Plotly keeps what it knows about a whole trace on that trace's first point.
    Object.assign(points[0], { t: plot.calcdata[index][0].t, trace: full });
    plot.calcdata[index] = points;
    plot.data[index] = trace;
  }

  // Put markers that all look alike in their new places, and return whether that could be done. Plotly
  // would style each of them again, and the browser would then have to work through all those styles.
  function placeMarkers(plot, index) {
    const { mode, marker, uid, cliponaxis } = plot._fullData[index];
    const group = mode === "markers" && cliponaxis && plot.querySelector(`.scatterlayer .trace${uid} .points`);
    if (!group?.firstChild || [marker.symbol, marker.size, marker.color].some(Array.isArray)) return false;
    const { xaxis, yaxis } = plot._fullLayout;
    const points = plot.calcdata[index].filter(({ x, y }) => Number.isFinite(xaxis.c2p(x) + yaxis.c2p(y)));
    group.parentNode.__data__ = group.__data__ = plot.calcdata[index];
    while (group.childNodes.length > points.length) group.lastChild.remove();
    points.forEach((point, at) => {
      const node = group.childNodes[at] ?? group.appendChild(group.firstChild.cloneNode());
      node.__data__ = point;
      node.setAttribute("transform", `translate(${xaxis.c2p(point.x)},${yaxis.c2p(point.y)})`);
    });
    return true;
  }

  // Plotly puts the traces that it draws next to each other, which would lay lines over markers.
  function inSameOrder(plot, draw) {
    const groups = [...plot.querySelectorAll(".scatterlayer > .trace")];
    draw();
    groups.filter((group) => group.isConnected).reduceRight((next, group) => {
      if (next?.parentNode === group.parentNode && group.nextSibling !== next) next.before(group);
      return group;
    }, null);
  }

  // Redraw only the scatter traces at the indices in `moved`, or a figure of heat maps, and return whether that worked.
  // Plotly.react, and even Plotly.animate, first work through every trace's whole schema, which is most
  // of the cost of a frame. On failure the caller falls back on Plotly.react, so nothing is thrown.
  function moveTraces(plot, data, moved) {
    try {
      // Plotly removes the heat maps that it is not asked to draw.
      const areHeatMaps = data.every(({ type }) => type === "heatmap");
      const changed = areHeatMaps && moved.length ? [...data.keys()] : moved;
      const canMove = (index) => (areHeatMaps || data[index].type === "scatter") && plot._fullData[index]?.visible === true;
      if (!changed.every(canMove)) return false;
      const left = changed.filter((index) => {
        const hasSameSymbol = data[index].marker?.symbol === plot.data[index].marker?.symbol;
        replacePoints(plot, index, data[index]);
        return !(hasSameSymbol && placeMarkers(plot, index));
      });
      const [cartesian] = plot._fullLayout._basePlotModules;
      if (left.length) inSameOrder(plot, () => cartesian.plot(plot, left, NO_TRANSITION));
      return true;
    } catch {
      return false;
    }
  }

  // The plot as it stands, with our labels, which Plotly.toImage would lose by drawing it anew.
  const svgOf = (plot) => Plotly.Snapshot.toSVG(plot, "svg");

  P.plotlyInternals = { geometry, camera, freeCamera, topLayer, svgOf, moveTraces };
})();
