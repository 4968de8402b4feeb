// A scene on the screen: controls, headline, panels and read-outs. It knows nothing of where frames
// come from; it reports to `source.change(changes, held)`, `source.release()` and, when another slider
// becomes the one in use, `source.sliderChanged()`. The source is link.js in the app, and standalone.js
// in an exported page.
(() => {
  const P = window.Paretoscope;
  const WATCH_EVERY_MS = 400;

  // CSS grid tracks of these relative sizes, or `count` equal ones if there are no sizes.
  function gridTracks(sizes, count) {
    const shares = sizes.length ? sizes : Array(count).fill(1);
    return shares.map((share) => (share ? `minmax(0, ${share}fr)` : "fit-content(55%)")).join(" ");
  }

  // Moving an element would end its drag, so those already in place are left alone.
  const setControls = (parent, controls) => {
    const boxes = controls.map(({ box }) => box);
    for (const box of [...parent.children]) if (!boxes.includes(box)) box.remove();
    boxes.forEach((box, at) => {
      if (parent.children[at] !== box) parent.insertBefore(box, parent.children[at] ?? null);
    });
  };

  P.View = class {
    constructor(parent, source, darkColours) {
      this.source = source;
      this.darkColours = darkColours;
      this.values = {};
      this.panels = new Map();
      this.controls = [];
      this.frames = 0;
      this.isHeld = false;
      this.changing = []; // The keys of the settings that the user is changing, which no frame may move.
      this.root = P.element("div", "ps-live", parent);
      // These three boxes matter only beside a guide. Without one, the layout ignores them.
      const side = P.element("div", "ps-side", this.root);
      const dock = P.element("div", "ps-dock", side);
      const main = P.element("div", "ps-main", this.root);
      this.bar = P.element("div", "ps-controls", dock);
      this.guide = new P.Guide(this, side, dock);
      const lead = P.element("div", "ps-lead", main);
      this.headline = P.element("div", "ps-headline", lead, { "aria-live": "polite" });
      this.aside = P.element("div", "ps-aside", lead);
      this.offers = P.element("div", "ps-offers ps-not-when-presenting", lead);
      this.progress = P.element("progress", "ps-progress", main, { "aria-label": "Refining the picture" });
      this.progress.hidden = true;
      this.warning = P.element("div", "ps-warning", main, { role: "status" });
      this.grid = P.element("div", "ps-grid", main);
      this.readouts = P.element("div", "ps-readouts", main);
      this.notes = P.element("div", "ps-notes", main);
      this.actions = P.element("div", "ps-actions", lead);
      this.action("Reset", "Return every setting to its default", () => this.reset()).classList.add("ps-reset");
      // What controls and figures are given, to report the user's actions through.
      this.user = {
        change: (changes, held) => {
          this.lecture.stop();
          this.change(changes, held);
        },
        release: () => {
          this.hold(false);
          source.release();
        },
        saveFigure: (name, format) => this.saveFigure(name, format),
        zoom: (name, numbers) => this.zoom({ [name]: numbers }),
        darkColours,
        value: (key) => this.values[key],
      };
      this.removed = new AbortController();
      this.watcher = setInterval(() => this.watch(), WATCH_EVERY_MS);
    }

    action(text, help, act) {
      const button = P.element("button", "ps-action", this.actions, { type: "button", title: help });
      button.textContent = text;
      button.addEventListener("click", act);
      return button;
    }

    // The sliders on show, each with the stops that the frame leaves it.
    get sliders() {
      return this.controls
        .filter(({ spec, box }) => spec.kind === "slider" && !box.hidden)
        .map(({ spec }) => ({ ...spec, stops: this.frame?.stops[spec.key] ?? spec.stops }));
    }

    // The slider last pointed at or moved, or else the first.
    get slider() {
      return this.sliders.find(({ key }) => key === this.activeKey) ?? this.sliders[0];
    }

    // The slider that is played and saved: the one last moved, and not one that the mouse only crossed.
    get mainSlider() {
      const { sliders } = this;
      return sliders.find(({ key }) => key === this.movedKey) ?? sliders.find(({ key }) => key === this.guide.guide?.played) ?? sliders[0];
    }

    // An entry of the menu "Share".
    share(text, act) {
      if (!this.menu) {
        const box = P.element("details", "ps-menu ps-not-when-presenting", this.actions);
        P.element("summary", "ps-action", box).textContent = "Share";
        this.menu = P.element("div", "", box);
        const close = ({ target }) => { if (!box.firstChild.contains(target)) box.open = false; };
        document.addEventListener("click", close, { signal: this.removed.signal });
      }
      const button = P.element("button", "ps-action", this.menu, { type: "button" });
      button.addEventListener("click", act);
      return Object.assign(button, { textContent: text });
    }

    offerSlides() {
      for (const format of ["PNG", "SVG"]) this.share(`Save as a slide (${format})`, () => this.saveSlide(format.toLowerCase()));
    }

    // The setting `zoom`, as numbers by figure.
    get zooms() {
      const entries = (this.values.zoom || "").split(";").filter(Boolean).map((text) => text.split(":"));
      return Object.fromEntries(entries.map(([name, numbers]) => [name, numbers.split(",").map(Number)]));
    }

    zoom(changes) {
      const entries = Object.entries({ ...this.zooms, ...changes }).filter(([, numbers]) => numbers);
      this.values = { ...this.values, zoom: entries.map(([name, numbers]) => `${name}:${numbers}`).join(";") };
      this.source.change({ zoom: this.values.zoom }, this.isHeld);
      this.showFrame(this.frame, this.drawnFor, this.remarks);
    }

    // The frame as it is on the screen, but in the light theme.
    get shownFrame() {
      const panels = Object.entries(this.frame.panels).map(([name, one]) => [name, this.panels.get(name)?.zoomed?.(one) ?? one]);
      return { ...this.frame, panels: Object.fromEntries(panels) };
    }

    // A file's name, from the title and the values of the sliders on show.
    fileName(...more) {
      const { guide } = this.guide;
      const values = this.sliders.slice(0, 3).filter(({ key }) => this.values[key] !== null).flatMap(({ key }) => [key, this.values[key]]);
      const words = [this.guide.isTour ? guide.index + 1 : "", (guide?.titles[guide.index] ?? this.title ?? "").slice(0, 50), ...more, ...values];
      return words.join(" ").toLowerCase().match(/[\p{L}\p{N}]+(\.\d+)?/gu)?.join("-") ?? "paretoscope";
    }

    saveSlide(format) {
      const { guide } = this.guide;
      const title = P.escape(guide?.titles[guide.index] ?? this.title);
      const settings = P.settingsForSlide(this.controls);
      const frame = { ...this.shownFrame, notes: [settings.length ? `${settings.join(" · ")}.` : "", ...this.frame.notes] };
      return P.saveSlide({ title, words: guide?.paragraphs ?? [], formula: guide?.formula, frame }, this.fileName(), format);
    }

    saveFigure(name, format) {
      const frame = { panels: { [name]: this.shownFrame.panels[name] }, headline: "", readouts: [], notes: [], grid: [], columns: [], rows: [] };
      return P.saveSlide({ title: "", words: [], frame }, this.fileName(name), format);
    }

    activate(key) {
      if (this.isHeld || key === this.activeKey) return;
      this.activeKey = key;
      this.lecture.refresh();
      this.source.sliderChanged();
    }

    // Show the source's values. It calls this once it has taken in all of the user's changes.
    adopt(values) {
      this.changing = [];
      this.showValues(values);
    }

    repaint() {
      if (!this.frame) return;
      this.fitToScreen();
      this.paint();
    }

    reset() {
      this.lecture.stop();
      this.guide.resetExercise();
      if (this.guide.restart) return this.guide.restart();
      this.source.change(Object.fromEntries([...this.specs, { key: "zoom" }].map(({ key }) => [key, null])), false);
    }

    // While a control is held, words that wrap must not resize the figures.
    hold(held) {
      if (held === this.isHeld) return;
      this.isHeld = held;
      this.grid.style.height = held ? `${this.grid.offsetHeight}px` : "";
      this.grid.style.flex = held ? "none" : "";
    }

    change(changes, held) {
      const cleared = this.specs.filter(({ key }) => key in changes).flatMap(({ clears }) => clears);
      const all = { ...Object.fromEntries(cleared.map((key) => [key, null])), ...changes };
      this.hold(held);
      this.changing = Object.keys(changes);
      if (this.sliders.some(({ key }) => key in changes)) this.activeKey = this.movedKey = this.changing[0];
      this.showValues({ ...this.values, ...all });
      this.source.change(all, held);
    }

    // A control is rebuilt only if its own declaration changed, so that a drag is not interrupted.
    declare(specs, { answerFirst, height }) {
      this.lecture ??= new P.Lecture(this, !height);
      this.root.classList.toggle("ps-whole", !height);
      if (height) this.root.style.setProperty("--height", `calc(${height}px * var(--scale))`);
      const declared = JSON.stringify(specs);
      if (declared === this.declared) return;
      Object.assign(this, { declared, specs });
      this.root.classList.toggle("ps-answer-first", answerFirst);
      this.actions.hidden = !specs.length && Boolean(height);
      const old = new Map(this.controls.map((control) => [JSON.stringify(control.spec), control]));
      this.controls = specs.flatMap((spec) => {
        const user = {
          ...this.user,
          change: (value, held) => this.user.change({ [spec.key]: value }, held),
          activate: () => this.activate(spec.key),
        };
        const control = old.get(JSON.stringify(spec)) ?? P.buildControl(spec, user);
        return control ? [{ ...control, spec }] : [];
      });
      // A control that appears only at some values of a slider goes beside the headline. In the row
      // of controls it would shift that slider in the middle of a drag.
      const sliders = specs.filter(({ kind }) => kind === "slider").map(({ key }) => key);
      const dependsOnSlider = (spec) => spec.kind !== "slider" && sliders.some((key) => key in spec.when);
      const isAside = ({ spec }) => spec.aside || dependsOnSlider(spec);
      setControls(this.bar, this.controls.filter((control) => !isAside(control)));
      setControls(this.aside, this.controls.filter(isAside));
    }

    showValues(values) {
      this.values = values;
      for (const { spec, box, show } of this.controls) {
        box.hidden = !Object.entries(spec.when).every(
          ([key, allowed]) => allowed.includes(values[key] ?? this.frame?.follow[key] ?? null)) || this.guide.hides(spec.key);
        const followed = this.changing.includes(spec.key) ? undefined : this.frame?.follow[spec.key];
        const value = followed ?? values[spec.key] ?? null;
        if (value !== null) show(value, followed !== undefined, this.frame?.stops[spec.key]);
      }
      this.lecture.refresh();
    }

    showProgress(share) {
      this.progress.hidden = share === null;
      this.progress.value = share ?? 0;
    }

    // Only the newest frame is drawn, once per screen refresh.
    showFrame(frame, drawnFor, remarks = []) {
      Object.assign(this, { frame, drawnFor, remarks });
      this.scheduled ??= requestAnimationFrame(() => {
        this.scheduled = null;
        this.paint();
      });
    }

    // The page is dark if its text is light.
    isDark() {
      const [red, green, blue] = getComputedStyle(this.root.parentElement).color.match(/[\d.]+/g).map(Number);
      return red + green + blue > 384;
    }

    // No event says that the page's theme has changed or that it has dropped this view, so a timer checks.
    watch() {
      if (!this.root.isConnected) {
        clearInterval(this.watcher);
        this.removed.abort();
        this.panels.forEach((panel) => panel.remove());
        this.panels.clear();
      } else if (this.frame && this.isDark() !== this.root.classList.contains("ps-dark")) {
        this.guide.refresh();
        this.paint();
      } else {
        this.fitToScreen();
      }
    }

    // Fill the screen from the view's top edge down, so that the read-outs stay above the fold.
    fitToScreen() {
      let top = this.root.getBoundingClientRect().top;
      for (let up = this.root.parentElement; up; up = up.parentElement) top += up.scrollTop;
      this.root.style.setProperty("--top", `${Math.round(Math.min(top, 200))}px`);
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
      const frame = isDark ? P.darken(this.frame, this.darkColours) : this.frame;
      const look = this.look();
      this.showValues(this.values);
      P.write(this.headline, frame.headline);
      P.write(this.warning, frame.warning);
      for (const remark of this.remarks) this.warning.append(` ${remark}`);
      if (this.remarks.length) this.warning.markup = null; // Have the next frame write it afresh.
      P.write(this.notes, frame.notes.join(" "));
      this.paintReadouts(frame.readouts);
      this.paintButtons(frame.buttons);
      this.arrange(frame);
      const { zooms } = this;
      const occasion = `${this.guide.guide?.index} ${this.progress.hidden}`;
      const outdated = [...this.panels].filter(([name, panel]) => panel.takeZoom?.(this.frame.panels[name], zooms[name], occasion) === false);
      if (outdated.length) this.zoom(Object.fromEntries(outdated.map(([name]) => [name, null])));
      for (const [name, panel] of this.panels) panel.update(frame.panels[name], look);
      for (const panel of this.panels.values()) panel.paint();
      this.frames += 1;
      this.root.dataset.frames = this.frames;
      this.root.dispatchEvent(new CustomEvent("paretoscope-frame", { bubbles: true, detail: this.drawnFor }));
    }

    // A tour's stop leaves the visitor's table alone, so it has only the buttons that change the picture.
    paintButtons(all) {
      const buttons = all.filter(({ changes }) => changes || !this.guide.isTour);
      if (JSON.stringify(buttons) === this.offered) return;
      this.offered = JSON.stringify(buttons);
      this.offers.replaceChildren();
      for (const { label, changes, use, is_main: isMain } of buttons) {
        const button = P.write(P.element("button", `ps-action${isMain ? " ps-use" : ""}`, this.offers, { type: "button" }), label);
        button.addEventListener("click", () => (changes ? this.user.change(changes, false) : this.source.request({ use })));
      }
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
          const panel = kind === "table" ? new P.TablePanel(box) : new P.FigurePanel(box, this.user);
          box.style.gridArea = name;
          this.panels.set(name, Object.assign(panel, { kind }));
        }
        this.panels.get(name).box.style.order = order;
      });
      this.grid.classList.toggle("ps-has-square", Object.values(frame.panels).some(({ layout }) => layout?.yaxis?.scaleanchor && layout.yaxis.visible !== false));
      const rows = frame.grid.length ? frame.grid : [names.join(" ")];
      Object.assign(this.grid.style, {
        gridTemplateAreas: rows.map((row) => `"${row}"`).join(" "),
        gridTemplateColumns: gridTracks(frame.columns, rows[0].split(" ").length),
        gridTemplateRows: gridTracks(frame.rows, rows.length),
      });
    }
  };
})();
