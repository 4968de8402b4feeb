// Put labels beside their points so that none overlaps another. Plotly cannot do this, and Python
// does not know the figure's size in pixels.
(() => {
  const P = window.Paretoscope;
  const SVG = "http://www.w3.org/2000/svg";
  const SIDES = { right: [1, 0], left: [-1, 0], above: [0, -1], below: [0, 1] };
  const DIRECTIONS = [[1, 0], [1, -1], [1, 1], [-1, 0], [-1, -1], [-1, 1], [0, -1], [0, 1]];
  const MARKER_RADIUS = 7;
  const ruler = document.createElement("canvas").getContext("2d");

  const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

  // The boxes of size w × h in which a label could stand, from the best to the worst.
  function* candidateBoxes({ px, py, side }, w, h) {
    const box = ([dx, dy], distance, slide = 0) => ({
      x: px + dx * distance + ((dx - 1) * w) / 2,
      y: py + dy * distance * (dx ? 0.6 : 1) + ((dy - 1) * h) / 2 + slide,
      w,
      h,
      needsLine: distance > 12 || Math.abs(slide) > h / 2,
    });
    const preferred = SIDES[side];
    const canSlide = side === "left" || side === "right";
    yield box(preferred, 10);
    if (canSlide) {
      for (const rows of [0.5, -0.5, 1, -1]) yield box(preferred, 12, rows * h);
    }
    if (side !== "right") {
      for (const direction of DIRECTIONS) yield box(direction, 10);
    }
    if (canSlide) {
      for (let rows = 1.5; rows < 6; rows += 0.5) {
        yield box(preferred, 16, rows * h);
        yield box(preferred, 16, -rows * h);
      }
    }
    for (const distance of [10, 26, 44]) {
      for (const direction of DIRECTIONS) yield box(direction, distance);
    }
  }

  // The labels that find room, each with its point's pixels and its box. Earlier labels choose first.
  function place(labels, { x, y, width }, font) {
    if (!x || !y) return [];
    ruler.font = `600 ${font.size}px ${font.family}`;
    const isOn = (axis, pixel) => pixel >= axis.start - 1 && pixel <= axis.end + 1;
    const visible = labels
      .map((label) => ({ ...label, px: x.toPixel(label.x), py: y.toPixel(label.y) }))
      .filter(({ px, py }) => isOn(x, px) && isOn(y, py));
    const taken = visible.map(({ px, py }) => (
      { x: px - MARKER_RADIUS, y: py - MARKER_RADIUS, w: 2 * MARKER_RADIUS, h: 2 * MARKER_RADIUS }));
    // A label may reach into the top and right margins, which have no ticks.
    const isInside = (box) => box.x >= x.start && box.x + box.w <= width && box.y >= 0 && box.y + box.h <= y.end;
    const placed = [];
    for (const label of visible) {
      const textWidth = ruler.measureText(P.plainText(label.text)).width + 4;
      for (const box of candidateBoxes(label, textWidth, font.size * 1.4)) {
        if (!isInside(box) || taken.some((other) => overlap(box, other))) continue;
        taken.push(box);
        placed.push({ ...label, box });
        break;
      }
    }
    return placed;
  }

  function svgElement(tag, parent, attributes) {
    const made = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return parent.appendChild(made);
  }

  function draw({ box, px, py, text, colour }, group, font, paper) {
    const middle = box.y + box.h / 2;
    if (box.needsLine) {
      const x2 = Math.min(Math.max(px, box.x), box.x + box.w);
      svgElement("line", group, { x1: px, y1: py, x2, y2: middle, stroke: colour, opacity: 0.5 });
    }
    const words = svgElement("text", group, {
      x: box.x + 2, y: middle + font.size * 0.35, fill: colour, stroke: paper, "stroke-width": 3,
      "stroke-linejoin": "round", "paint-order": "stroke", "font-weight": 600,
      "font-size": font.size, "font-family": font.family,
    });
    for (const part of P.parse(text).childNodes) {
      const shift = { SUB: "sub", SUP: "super" }[part.tagName];
      const style = shift ? { "baseline-shift": shift, "font-size": "75%" } : {};
      svgElement("tspan", words, style).textContent = part.textContent;
    }
  }

  // Draw the labels above a plot's traces.
  P.drawLabels = (plot, labels, font, paper) => {
    plot.querySelector(".ps-labels")?.remove();
    const layer = P.plotlyInternals.topLayer(plot);
    if (!layer || !labels.length) return;
    const group = svgElement("g", layer, { class: "ps-labels", "pointer-events": "none" });
    for (const label of place(labels, P.plotlyInternals.geometry(plot), font)) draw(label, group, font, paper);
  };
})();
