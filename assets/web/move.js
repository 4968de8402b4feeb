// Redraw only the scatter traces whose points moved. Plotly.react, and even Plotly.animate, first work
// through every trace's whole schema, which is most of the cost of a frame. This reaches into Plotly's
// own steps instead, so it reports failure rather than throwing, and the caller then uses Plotly.react.
(() => {
  const P = window.Paretoscope;
  const INSTANT = { duration: 0 };

  function place(plot, at, trace) {
    const full = plot._fullData[at];
    for (const key of ["x", "y", "text", "hovertext", "customdata"]) if (key in trace) full[key] = trace[key];
    if (full.marker && trace.marker?.symbol) full.marker.symbol = trace.marker.symbol;
    full._length = Math.min(trace.x.length, trace.y.length);
    const points = full._module.calc(plot, full);
    Object.assign(points[0], { t: plot.calcdata[at][0].t, trace: full });
    plot.calcdata[at] = points;
    plot.data[at] = trace;
  }

  // Plotly gives an empty trace no style and no place, so it gets one point that draws nothing.
  P.neverEmpty = (trace) => {
    if (trace.type === "scatter" && !trace.x.length) Object.assign(trace, { x: [null], y: [null] });
  };

  P.moveTraces = (plot, data, changed) => {
    if (!changed.every((at) => data[at].type === "scatter" && plot._fullData[at]?.visible === true)) return false;
    try {
      for (const at of changed) place(plot, at, data[at]);
      const [cartesian] = plot._fullLayout._basePlotModules;
      if (changed.length) cartesian.plot(plot, changed, INSTANT);
      return true;
    } catch {
      return false;
    }
  };
})();
