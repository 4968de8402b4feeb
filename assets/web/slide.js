// A step, or one figure, as a single 16:9 picture for a slide. It is plain SVG with a common font, so
// that any presentation program can show it.
(() => {
  const P = window.Paretoscope;
  const SVG = "http://www.w3.org/2000/svg";
  const [WIDTH, HEIGHT, MARGIN, GAP] = [1920, 1080, 56, 44];
  const FAMILY = "Arial, Helvetica, sans-serif";
  const COLOURS = { ink: "#1f2630", muted: "#4c5665", grid: "#e6e9ee", paper: "#ffffff" };
  // The legend's marks that Arial lacks, and those that stand for them.
  const COMMON_GLYPHS = { "━━": "▬", "╸╸╸": "–\u00a0–", "▇": "█", "◆": "♦", "◇": "◊", "✖": "×", "✚": "+" };
  const ruler = document.createElement("canvas").getContext("2d");

  function add(parent, tag, attributes) {
    const made = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return parent.appendChild(made);
  }

  P.addSvg = add;

  // Markup as words, each with its colour, weight and shift.
  function* wordsOf(node, style) {
    for (const child of node.childNodes) {
      if (child.nodeType === Node.TEXT_NODE) {
        for (const text of child.textContent.replaceAll(" = ", "\u00a0=\u00a0").match(/[^ ]+ *| +/g) ?? []) yield { ...style, text };
      } else if (child.tagName === "BR") {
        yield { ...style, text: " " };
      } else if (child.tagName !== "SMALL") {
        const shift = { SUB: "sub", SUP: "super" }[child.tagName] ?? style.shift;
        const isBold = style.isBold || child.tagName === "B";
        yield* wordsOf(child, { colour: child.style.color || style.colour, isBold, shift });
      }
    }
  }

  // Lay markup out in lines of this width. The result has a `height`, a `width`, and `draw(parent, x, y)`.
  function paragraph(markup, width, size, { colour = COLOURS.ink, isBold = false } = {}) {
    const lines = [];
    let [used, widest] = [Infinity, 0];
    const widthOf = (run) => run.reduce((sum, word) => {
      ruler.font = `${word.isBold ? 700 : 400} ${word.shift ? 0.75 * size : size}px ${FAMILY}`;
      return sum + ruler.measureText(word.text).width;
    }, 0);
    // A line may break only after a space, so words without one between them stay together.
    const runs = [[]];
    for (const word of wordsOf(P.parse(markup), { colour, isBold })) {
      runs.at(-1).push(word);
      if (word.text.endsWith(" ")) runs.push([]);
    }
    for (const run of runs.filter(({ length }) => length)) {
      const needed = widthOf(run.map((word) => ({ ...word, text: word.text.replace(/ +$/, "") })));
      if (!lines.length || used + needed > width) {
        lines.push([]);
        used = 0;
      }
      lines.at(-1).push(...run);
      widest = Math.max(widest, used + needed);
      used += widthOf(run);
    }
    const draw = (parent, x, y) => lines.forEach((words, row) => {
      const line = add(parent, "text", { x, y: y + size * (1.28 * row + 0.95), "font-size": size, style: "white-space: pre" });
      for (const { text, colour: fill, isBold: isHeavy, shift } of words) {
        const small = shift ? { "baseline-shift": shift, "font-size": 0.75 * size } : {};
        add(line, "tspan", { fill, "font-weight": isHeavy ? 700 : 400, ...small }).textContent = text;
      }
    });
    return { height: lines.length * 1.28 * size, width: widest, draw };
  }

  // Draw paragraphs one below the other, and return where they end.
  function stack(parent, paragraphs, x, top) {
    return paragraphs.reduce((y, { height, draw }) => {
      draw(parent, x, y);
      return y + height + (height ? 6 : 0);
    }, top);
  }

  const heightOf = (paragraphs) => paragraphs.reduce((sum, { height }) => sum + height + (height ? 6 : 0), 0);

  function legendOf(figure) {
    return figure.data.filter(({ name }) => name).map((trace) => {
      const { glyph, colour } = P.legendMark(trace);
      const name = P.escape(P.plainText(trace.name)).replaceAll(" ", "\u00a0");
      return `<span style="color:${colour}">${COMMON_GLYPHS[glyph] ?? glyph}</span>\u00a0${name}`;
    }).join("\u00a0\u00a0\u00a0 ");
  }

  // Many programs ignore `paint-order`, and so paint a label's halo over it, or misread a size in percent.
  function simplifyText(drawn, size) {
    for (const part of drawn.querySelectorAll("tspan")) {
      const relative = part.style.fontSize || part.getAttribute("font-size");
      if (!relative?.endsWith("%")) continue;
      const whole = parseFloat(part.closest("text").style.fontSize) || size;
      part.removeAttribute("font-size");
      part.style.fontSize = `${(whole * parseFloat(relative)) / 100}px`;
    }
    for (const text of drawn.querySelectorAll("text[paint-order], text[style*=paint-order]")) {
      text.removeAttribute("paint-order");
      text.style.removeProperty("paint-order");
      text.before(text.cloneNode(true));
      text.style.stroke = "none";
    }
  }

  // Plotly draws in the page, out of sight. Its SVG then moves into the slide.
  async function drawPlot(slide, figure, { x, y, width, height }, scale) {
    const box = P.element("div", "", document.body, { style: "position: fixed; left: -9999px; top: 0" });
    try {
      const look = { ...COLOURS, scale, markerScale: 0.85 * scale, font: { family: FAMILY, size: Math.round(13 * scale) } };
      await P.drawStill(box, figure, look, width, height);
      const drawn = new DOMParser().parseFromString(P.plotlyInternals.svgOf(box), "image/svg+xml");
      // With this style, lines would not grow with the slide.
      for (const path of drawn.querySelectorAll("path")) path.style?.removeProperty("vector-effect");
      simplifyText(drawn, look.font.size);
      add(slide, "g", { transform: `translate(${x} ${y})` }).append(...drawn.documentElement.childNodes);
    } finally {
      Plotly.purge(box);
      box.remove();
    }
  }

  // Every row of a table in type of this size, in as many blocks side by side as the `height` calls for.
  function tableAt({ header, rows }, size, height) {
    if (!header.length) return { size, width: 0, draw: () => {} };
    const [head, ...lines] = [header, ...rows].map((row, at) => {
      const cells = row.map((cell) => paragraph(cell, (at ? 18 : 12) * size, size, at ? {} : { colour: COLOURS.muted }));
      return { cells, height: Math.max(...cells.map((cell) => cell.height)) + 0.4 * size };
    });
    const widths = header.map((_, at) => Math.max(...[head, ...lines].map(({ cells }) => cells[at].width)) + size);
    const blockWidth = widths.reduce((a, b) => a + b);
    const blocks = [[head]];
    for (const line of lines) {
      if ([...blocks.at(-1), line].reduce((sum, one) => sum + one.height, 0) > height) blocks.push([head]);
      blocks.at(-1).push(line);
    }
    const draw = (slide, x, y, width) => blocks.forEach((block, at) => block.reduce((top, line) => {
      const stretch = Math.min(width / blocks.length / blockWidth, 1.5);
      const start = x + at * stretch * blockWidth;
      line.cells.reduce((left, cell, column) => { cell.draw(slide, left, top + 0.15 * size); return left + stretch * widths[column]; }, start);
      add(slide, "path", { d: `M${start} ${top + line.height}h${stretch * blockWidth - size / 2}`, stroke: COLOURS.grid, "stroke-width": 2 });
      return top + line.height;
    }, y));
    return { size, width: blocks.length * blockWidth, draw };
  }

  // The table in the largest type, up to this size, at which all of it fits.
  function fittedTable(panel, { width, height }, size) {
    const table = tableAt(panel, size, height);
    return table.width > width && size > 2 ? fittedTable(panel, { width, height }, size * 0.94) : table;
  }

  // A panel's words, and the `inner` box that they leave.
  function framed(panel, box, scale) {
    const size = 13 * scale;
    const above = [
      paragraph(panel.title, box.width, size * 1.08, { isBold: true }),
      paragraph(panel.kind === "figure" ? legendOf(panel) : "", box.width, size),
    ];
    const caption = paragraph(panel.caption, box.width, size * 0.9, { colour: COLOURS.muted });
    const inner = { ...box, y: box.y + heightOf(above), height: box.height - heightOf(above) - caption.height };
    return { above, caption, inner, table: panel.kind === "table" && fittedTable(panel, inner, size) };
  }

  async function drawPanel(slide, panel, box, fullScale) {
    const scale = panel.kind === "table" ? fullScale : Math.max(Math.min(fullScale, box.height / 190, box.width / 380), 1.4);
    const { above, caption, inner, table } = framed(panel, box, scale);
    stack(slide, above, box.x, box.y);
    if (table) table.draw(slide, inner.x, inner.y, inner.width);
    else await drawPlot(slide, panel, inner, scale);
    caption.draw(slide, box.x, inner.y + inner.height);
  }

  // The frame's own grid or, if that would make a table's type small, one in which the table has the
  // whole height and the other panels stand beside it.
  function arranged(frame, area, scale) {
    const boxes = boxesOf(frame, area);
    const isCramped = ([name, box]) => framed(frame.panels[name], box, scale).table?.size < 0.85 * 13 * scale;
    const [name] = boxes.find(isCramped) ?? [];
    const others = boxes.filter(([other]) => other !== name);
    if (!name || !others.length) return boxes;
    const { table } = framed(frame.panels[name], { ...area, width: (others.length > 1 ? 0.4 : 0.55) * area.width }, scale);
    const sizes = others.map(([, { width, height }]) => Math.sqrt(width * height));
    const shares = sizes.map((size) => ((area.width - table.width) * size) / sizes.reduce((a, b) => a + b));
    const grid = [[name, ...others.map(([other]) => other)].join(" ")];
    return boxesOf({ ...frame, grid, rows: [], columns: [table.width + GAP, ...shares] }, area);
  }

  // Three or more paragraphs above the figures stand side by side, and so leave them their height.
  function inColumns(words, width, size) {
    const rows = Math.ceil(words.length / (words.length > 6 ? 3 : 2));
    const step = (width + GAP) / Math.ceil(words.length / rows);
    const columns = Array.from({ length: Math.ceil(words.length / rows) }, (_, at) => (
      words.slice(at * rows, (at + 1) * rows).map((markup) => paragraph(markup, step - GAP, size))));
    return { height: Math.max(...columns.map(heightOf)), draw: (parent, x, y) => columns.forEach((one, at) => stack(parent, one, x + at * step, y)) };
  }

  // Each panel's box within `area`, by the frame's grid.
  function boxesOf(frame, area) {
    const names = Object.keys(frame.panels);
    const grid = (frame.grid.length ? frame.grid : [names.join(" ")]).map((row) => row.split(" "));
    const edges = (sizes, count, start, length) => {
      const shares = sizes.length ? sizes.map((size) => size || 1) : Array(count).fill(1);
      const total = shares.reduce((a, b) => a + b);
      return shares.reduce((all, share) => [...all, all.at(-1) + ((length + GAP) * share) / total], [start]);
    };
    const xs = edges(frame.columns, grid[0].length, area.x, area.width);
    const ys = edges(frame.rows, grid.length, area.y, area.height);
    return names.map((name) => {
      const rows = [...grid.keys()].filter((row) => grid[row].includes(name));
      const [left, right] = [grid[rows[0]].indexOf(name), grid[rows[0]].lastIndexOf(name) + 1];
      const [x, y] = [xs[left], ys[rows[0]]];
      return [name, { x, y, width: xs[right] - x - GAP, height: ys[rows.at(-1) + 1] - y - GAP }];
    });
  }

  // `words` are shown beside a lone figure, and above several.
  async function slideOf({ title, words, formula, frame }) {
    const slide = document.createElementNS(SVG, "svg");
    const attributes = { width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "font-family": FAMILY };
    for (const [name, value] of Object.entries(attributes)) slide.setAttribute(name, value);
    add(slide, "rect", { width: WIDTH, height: HEIGHT, fill: COLOURS.paper });
    const whole = WIDTH - 2 * MARGIN;
    const count = Object.keys(frame.panels).length;
    const readouts = frame.readouts.map(({ label, value, detail }) => `${label}: <b>${value}</b>${detail && ` (${detail})`}`);
    const isBeside = count === 1 && Boolean(words.length || frame.headline || readouts.length);
    const texts = [...(isBeside || words.length < 3 ? words : [words]), formula, frame.headline, ...(count === 1 ? readouts : [readouts.join(" · ")])].filter(Boolean);
    const textWidth = isBeside ? 0.3 * whole : whole;
    const top = stack(slide, [paragraph(title, whole, 56, { isBold: true })], MARGIN, MARGIN * 0.7) + 12;
    const notes = [paragraph(frame.notes.join(" "), whole, 24, { colour: COLOURS.muted })];
    const bottom = HEIGHT - MARGIN * 0.6 - heightOf(notes);
    stack(slide, notes, MARGIN, bottom);
    const share = Object.values(frame.panels).some(({ kind }) => kind === "table") ? 0.15 : 0.25;
    let [size, text] = [isBeside ? 40 : 36, []];
    do {
      size -= 2;
      text = texts.map((markup) => (Array.isArray(markup) ? inColumns : markup === formula ? P.formulaForSlide : paragraph)(markup, textWidth, size));
      if (isBeside) text.forEach((each) => { each.height += size * 0.6; });
    } while (heightOf(text) > (isBeside ? 1 : size > 24 ? share : 0.33) * (bottom - top) && size > 12);
    const textEnd = stack(slide, text, MARGIN, top);
    const [x, y] = isBeside ? [MARGIN + textWidth + GAP, top] : [MARGIN, textEnd + 14];
    const area = { x, y, width: WIDTH - MARGIN - x, height: bottom - y - 10 };
    const scale = count > 2 ? 1.8 : 2.2;
    for (const [name, box] of arranged(frame, area, scale)) await drawPanel(slide, frame.panels[name], box, scale);
    return new XMLSerializer().serializeToString(slide);
  }

  async function asPng(svg) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * WIDTH, height: 2 * HEIGHT });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => { canvas.toBlob(resolve); });
  }

  // What the sliders and choices on show are set to, each as markup. A choice beside the headline only
  // picks the picture, and `click` only says what the mouse does.
  P.settingsForSlide = (controls) => controls.filter(({ box }) => !box.hidden).flatMap(({ box, spec }) => {
    const chosen = box.querySelector("[type=radio]:checked")?.closest("label") ?? box.querySelector("option:checked");
    const value = box.querySelector(".ps-value")?.value ?? (!spec.aside && spec.key !== "click" && chosen?.textContent);
    return value ? [`${spec.label}: <b>${P.escape(value)}</b>`] : [];
  });

  // `content` has a `title` and `words` as markup, perhaps a `formula`, and a `frame` in the light theme's colours.
  P.saveSlide = async (content, name, format) => {
    const svg = await slideOf(content);
    P.download(`${name}.${format}`, format === "png" ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" }));
  };
})();
