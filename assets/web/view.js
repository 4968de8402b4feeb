// A scene on the screen: controls, headline, panels and read-outs. It knows nothing of where frames
// come from; it reports to `source.change(changes, held)`, `source.release()` and, when the user turns to
// another slider, `source.attend()`.
(() => {
  const P = window.Paretoscope;
  const shares = (sizes, count) => (sizes.length ? sizes : Array(count).fill(1))
    .map((size) => `minmax(0, ${size}fr)`).join(" ");

  // Moving an element would end its drag, so those already in place are left alone.
  const fill = (parent, controls) => {
    const boxes = controls.map(({ box }) => box);
    for (const box of [...parent.children]) if (!boxes.includes(box)) box.remove();
    boxes.forEach((box, at) => {
      if (parent.children[at] !== box) parent.insertBefore(box, parent.children[at] ?? null);
    });
  };

  P.View = class {
    constructor(parent, source, twins) {
      Object.assign(this, { source, twins, values: {}, panels: new Map(), controls: [], frames: 0, steering: [] });
      this.root = P.element("div", "ps-live", parent);
      this.bar = P.element("div", "ps-controls", this.root);
      const lead = P.element("div", "ps-lead", this.root);
      this.headline = P.element("div", "ps-headline", lead, { "aria-live": "polite" });
      this.aside = P.element("div", "ps-aside", lead);
      this.progress = P.element("progress", "ps-progress", this.root, { "aria-label": "Refining the picture" });
      this.progress.hidden = true;
      this.warning = P.element("div", "ps-warning", this.root, { role: "status" });
      this.grid = P.element("div", "ps-grid", this.root);
      this.readouts = P.element("div", "ps-readouts", this.root);
      this.notes = P.element("div", "ps-notes", this.root);
      this.actions = P.element("div", "ps-actions", lead);
      this.action("Reset", "Return every setting to its default", () => this.reset()).style.order = 1;
      this.user = {
        change: (changes, held) => { this.lecture.stop(); this.change(changes, held); },
        release: () => { this.hold(false); source.release(); },
        twins,
        value: (key) => this.values[key],
      };
      this.gone = new AbortController();
      this.watcher = setInterval(() => this.watch(), 400);
    }

    action(text, help, act) {
      const button = P.element("button", "ps-action", this.actions, { type: "button", title: help });
      button.textContent = text;
      button.addEventListener("click", act);
      return button;
    }

    get sliders() {
      return this.controls.filter(({ spec, box }) => spec.kind === "slider" && !box.hidden).map(({ spec }) => spec);
    }

    // The slider last pointed at or moved, or else the first.
    get slider() {
      return this.sliders.find(({ key }) => key === this.turnedTo) ?? this.sliders[0];
    }

    turnTo(key) {
      if (this.grid.style.height || key === this.turnedTo) return;
      this.turnedTo = key;
      this.lecture.refresh();
      this.source.attend();
    }

    // The source's values, once it has taken in all of the user's.
    adopt(values) {
      this.steering = [];
      this.showValues(values);
    }

    showTour(stop, go, leave) {
      this.lecture.showTour(stop, go, leave);
    }

    repaint() {
      if (!this.frame) return;
      this.fitToScreen();
      this.paint();
    }

    reset() {
      this.lecture.stop();
      this.source.change(Object.fromEntries(this.specs.map(({ key }) => [key, null])), false);
    }

    // While a control is held, words that wrap must not resize the figures.
    hold(held) {
      if (held === Boolean(this.grid.style.height)) return;
      Object.assign(this.grid.style, held ? { height: `${this.grid.offsetHeight}px`, flex: "none" } : { height: "", flex: "" });
    }

    change(changes, held) {
      const cleared = this.specs.filter(({ key }) => key in changes).flatMap(({ clears }) => clears);
      const all = { ...Object.fromEntries(cleared.map((key) => [key, null])), ...changes };
      this.hold(held);
      this.steering = Object.keys(changes);
      if (this.sliders.some(({ key }) => key in changes)) [this.turnedTo] = this.steering;
      this.showValues({ ...this.values, ...all });
      this.source.change(all, held);
    }

    // A control is rebuilt only if its own declaration changed, so a held slider stays in the hand.
    declare(specs, { answerFirst, height }) {
      this.lecture ??= new P.Lecture(this, !height);
      this.root.classList.toggle("ps-whole", !height);
      if (height) this.root.style.setProperty("--height", `calc(${height}px * var(--scale))`);
      const declared = JSON.stringify(specs);
      if (declared === this.declared) return;
      Object.assign(this, { declared, specs });
      this.root.classList.toggle("ps-answer-first", answerFirst);
      this.actions.hidden = !specs.length;
      const old = new Map(this.controls.map((control) => [JSON.stringify(control.spec), control]));
      this.controls = specs.flatMap((spec) => {
        const user = { ...this.user, change: (value, held) => this.user.change({ [spec.key]: value }, held), turnTo: () => this.turnTo(spec.key) };
        const control = old.get(JSON.stringify(spec)) ?? P.buildControl(spec, user);
        return control ? [{ ...control, spec }] : [];
      });
      // A control that a slider brings and takes away stands aside, or it would shift that slider.
      const sliders = specs.filter(({ kind }) => kind === "slider").map(({ key }) => key);
      const isAside = ({ spec }) => spec.aside || (spec.kind !== "slider" && sliders.some((key) => key in spec.when));
      fill(this.bar, this.controls.filter((control) => !isAside(control)));
      fill(this.aside, this.controls.filter(isAside));
    }

    showValues(values) {
      this.values = values;
      for (const { spec, box, show } of this.controls) {
        box.hidden = !Object.entries(spec.when).every(([key, allowed]) => allowed.includes(values[key]));
        const followed = this.steering.includes(spec.key) ? undefined : this.frame?.follow[spec.key];
        const value = followed ?? values[spec.key] ?? null;
        if (value !== null) show(value, followed !== undefined);
      }
      this.lecture.refresh();
    }

    showProgress(share) {
      this.progress.hidden = share === null;
      this.progress.value = share ?? 0;
    }

    // Only the newest frame is drawn, once per screen refresh.
    showFrame(frame, drawnFor, problems = []) {
      Object.assign(this, { frame, drawnFor, problems });
      this.scheduled ??= requestAnimationFrame(() => { this.scheduled = null; this.paint(); });
    }

    isDark() {
      const [red, green, blue] = getComputedStyle(this.root.parentElement).color.match(/[\d.]+/g).map(Number);
      return red + green + blue > 384;
    }

    // The page tells nobody when its theme changes or when it drops this view.
    watch() {
      if (!this.root.isConnected) {
        clearInterval(this.watcher);
        this.gone.abort();
        this.panels.forEach((panel) => panel.remove());
        this.panels.clear();
      } else if (this.frame && this.isDark() !== this.root.classList.contains("ps-dark")) this.paint();
      else this.fitToScreen();
    }

    // Fill the screen from the view's top edge down, so that the read-outs stay above the fold.
    fitToScreen() {
      let top = this.root.getBoundingClientRect().top;
      for (let up = this.root.parentElement; up; up = up.parentElement) top += up.scrollTop;
      this.root.style.setProperty("--top", `${Math.round(Math.min(top, 150))}px`);
    }

    look() {
      const style = getComputedStyle(this.root);
      const read = (name) => style.getPropertyValue(`--${name}`).trim();
      const scale = Number(read("scale"));
      return {
        ...Object.fromEntries(["ink", "muted", "grid", "paper"].map((name) => [name, read(name)])),
        scale, font: { family: style.fontFamily, size: Math.round(13 * scale) },
      };
    }

    paint() {
      if (!this.root.isConnected) return;
      const isDark = this.isDark();
      this.root.classList.toggle("ps-dark", isDark);
      if (!this.frames) this.fitToScreen();
      const frame = isDark ? P.darken(this.frame, this.twins) : this.frame;
      const look = this.look();
      this.showValues(this.values);
      P.write(this.headline, frame.headline);
      P.write(this.warning, frame.warning);
      for (const problem of this.problems) this.warning.append(` ${problem}`);
      if (this.problems.length) this.warning.markup = null;
      P.write(this.notes, frame.notes.join(" "));
      this.paintReadouts(frame.readouts);
      this.arrange(frame);
      for (const [name, panel] of this.panels) panel.update(frame.panels[name], look);
      for (const panel of this.panels.values()) panel.paint();
      this.root.dataset.frames = ++this.frames;
      this.root.dispatchEvent(new CustomEvent("paretoscope-frame", { bubbles: true, detail: this.drawnFor }));
    }

    paintReadouts(readouts) {
      this.readouts.replaceChildren();
      for (const { label, value, detail, colour } of readouts) {
        const box = P.element("div", "ps-readout", this.readouts);
        box.style.setProperty("--accent", colour);
        P.write(P.element("div", "ps-label", box), label);
        const figure = P.element("div", "", box);
        P.write(P.element("span", "ps-number", figure), value);
        P.write(P.element("span", "ps-detail", figure), detail);
      }
    }

    arrange(frame) {
      const names = Object.keys(frame.panels);
      for (const [name, panel] of this.panels) {
        if (frame.panels[name]?.kind === panel.kind) continue;
        panel.remove();
        this.panels.delete(name);
      }
      names.forEach((name, order) => {
        if (!this.panels.has(name)) {
          const { kind } = frame.panels[name];
          const box = P.element("div", `ps-panel ps-${kind}`, this.grid, { "data-panel": name });
          const panel = new (kind === "table" ? P.TablePanel : P.FigurePanel)(box, this.user);
          box.style.gridArea = name;
          this.panels.set(name, Object.assign(panel, { kind }));
        }
        this.panels.get(name).box.style.order = order;
      });
      const rows = frame.grid.length ? frame.grid : [names.join(" ")];
      Object.assign(this.grid.style, {
        gridTemplateAreas: rows.map((row) => `"${row}"`).join(" "),
        gridTemplateColumns: shares(frame.columns, rows[0].split(" ").length),
        gridTemplateRows: shares(frame.rows, rows.length),
      });
    }
  };
})();
