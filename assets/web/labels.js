// Put labels beside their points so that none overlaps another. Plotly cannot do this, and Python
// does not know the figure's size in pixels.
(() => {
  const P = window.Paretoscope;
  const SVG = "http://www.w3.org/2000/svg";
  const SIDES = { right: [1, 0], left: [-1, 0], above: [0, -1], below: [0, 1] };
  const AROUND = [[1, 0], [1, -1], [1, 1], [-1, 0], [-1, -1], [-1, 1], [0, -1], [0, 1]];
  const MARKER = 7;
  const ruler = document.createElement("canvas").getContext("2d");

  const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

  function* places(px, py, w, h, side) {
    const at = ([dx, dy], far, slide = 0) => ({
      x: px + dx * far + ((dx - 1) * w) / 2,
      y: py + dy * far * (dx ? 0.6 : 1) + ((dy - 1) * h) / 2 + slide,
      w, h, led: far > 12 || Math.abs(slide) > h / 2,
    });
    const first = SIDES[side];
    yield at(first, 10);
    if (first[0]) for (const rows of [0.5, -0.5, 1, -1]) yield at(first, 12, rows * h);
    if (side !== "right") for (const way of AROUND) yield at(way, 10);
    if (first[0]) for (let n = 3; n < 12; n++) for (const s of [n, -n]) yield at(first, 16, (s * h) / 2);
    for (const far of [10, 26, 44]) for (const way of AROUND) yield at(way, far);
  }

  function place(labels, full, font) {
    const { xaxis, yaxis } = full;
    if (!xaxis || !yaxis) return [];
    ruler.font = `600 ${font.size}px ${font.family}`;
    const anchored = labels
      .map((label) => ({ ...label, px: xaxis.d2p(label.x), py: yaxis.d2p(label.y) }))
      .filter(({ px, py }) => px >= -1 && px <= xaxis._length + 1 && py >= -1 && py <= yaxis._length + 1)
      .map((label) => ({ ...label, px: label.px + xaxis._offset, py: label.py + yaxis._offset }));
    const taken = anchored.map(({ px, py }) => (
      { x: px - MARKER, y: py - MARKER, w: 2 * MARKER, h: 2 * MARKER }));
    const fits = (box) => box.x >= xaxis._offset && box.x + box.w <= full.width && box.y >= 0
      && box.y + box.h <= yaxis._offset + yaxis._length && !taken.some((other) => overlap(box, other));
    const placed = [];
    for (const label of anchored) {
      const width = ruler.measureText(P.plainText(label.text)).width + 4;
      for (const box of places(label.px, label.py, width, font.size * 1.4, label.side)) {
        if (!fits(box)) continue;
        taken.push(box);
        placed.push({ ...label, box });
        break;
      }
    }
    return placed;
  }

  const node = (tag, parent, attributes) => {
    const made = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return parent.appendChild(made);
  };

  // Draw into Plotly's own top layer. Returns the same labels as annotations, for a saved picture.
  P.drawLabels = (plot, labels, font, paper) => {
    plot.querySelector(".ps-labels")?.remove();
    const layer = plot.querySelector(".infolayer");
    if (!layer || !labels.length) return [];
    const group = node("g", layer, { class: "ps-labels", "pointer-events": "none" });
    const full = plot._fullLayout;
    return place(labels, full, font).map(({ box, px, py, text, colour }) => {
      const middle = box.y + box.h / 2;
      if (box.led) {
        const x2 = Math.min(Math.max(px, box.x), box.x + box.w);
        node("line", group, { x1: px, y1: py, x2, y2: middle, stroke: colour, opacity: 0.5 });
      }
      const words = node("text", group, {
        x: box.x + 2, y: middle + font.size * 0.35, fill: colour, stroke: paper, "stroke-width": 3,
        "stroke-linejoin": "round", "paint-order": "stroke", "font-weight": 600,
        "font-size": font.size, "font-family": font.family,
      });
      for (const part of P.parse(text).childNodes) {
        const shift = { SUB: "sub", SUP: "super" }[part.tagName];
        const style = shift ? { "baseline-shift": shift, "font-size": "75%" } : {};
        node("tspan", words, style).textContent = part.textContent;
      }
      return {
        text, xref: "paper", yref: "paper", font: { color: colour, size: font.size },
        x: (px - full._size.l) / full._size.w, y: 1 - (py - full._size.t) / full._size.h,
        ax: box.x + box.w / 2 - px, ay: middle - py, arrowhead: 0, arrowwidth: 1, standoff: 5,
        arrowcolor: box.led ? colour : "rgba(0,0,0,0)", borderpad: 0,
      };
    });
  };
})();
