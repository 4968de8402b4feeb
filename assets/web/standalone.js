// Exported pages: the live view, fed from recorded frames (see ui/export/recording.py).
(() => {
  const P = window.Paretoscope;
  const PRESENT = "present";
  const loading = {};
  P.recordings = {}; // Each picture's script adds its recording here.

  function recordingOf({ recording, file }) {
    if (recording) return recording;
    loading[file] ??= new Promise((resolve) => {
      const script = P.element("script", "", document.head, { src: file });
      script.onload = script.onerror = () => resolve(P.recordings[file]);
    });
    return loading[file];
  }

  // The index of `value` among a control's recorded values, or -1. A typed number goes to the nearest.
  function indexOf({ kind, values }, value) {
    if (kind !== "slider" || value === null) return values.map(String).indexOf(String(value));
    const distances = values.map((stop) => (stop === null ? Infinity : Math.abs(stop - value)));
    return distances.indexOf(Math.min(...distances));
  }

  // The source of one view's frames.
  class Playback {
    constructor(parent, dark) {
      this.view = new P.View(parent, this, dark);
      this.fixed = P.element("div", "ps-fixed", null);
    }

    load(recording) {
      this.recording = recording;
      this.view.declare(recording.controls, recording.look);
      if (recording.fixed) this.view.bar.append(P.write(this.fixed, recording.fixed));
      else this.fixed.remove();
    }

    restart() {
      this.values = { ...this.recording.opening };
      this.change({}, false);
    }

    change(changes, held) {
      const { controls, frames } = this.recording;
      if ("zoom" in changes) this.values = { ...this.values, zoom: changes.zoom };
      const snap = (control, value, values) => {
        const at = indexOf({ kind: control.kind, values }, value);
        if (at >= 0) this.values = { ...this.values, [control.key]: values[at] };
        return at;
      };
      for (const control of controls.filter(({ key }) => key in changes)) {
        snap(control, changes[control.key] ?? control.default, (control.alone ?? control).values);
      }
      // A slider that is moved alone has more positions than it has together with others.
      const moved = controls.filter(({ key }) => String(this.values[key]) !== String(this.recording.opening[key]));
      const alone = moved.length === 1 && moved[0].alone;
      const frame = alone
        ? alone.frames[alone.values.indexOf(this.values[moved[0].key])]
        : frames[controls.reduce((sum, one) => sum * one.values.length + snap(one, this.values[one.key], one.values), 0)];
      this.view.showFrame(this.frame(frame), this.values);
      if (!held) this.release();
    }

    // Frames and their pieces are stored once, in `parts`, and are named by their index there.
    frame(index) {
      const { parts, controls } = this.recording;
      const panel = (stored) => (stored.kind === "table"
        ? stored : { ...stored, data: stored.data.map((trace) => parts[trace]), layout: parts[stored.layout] });
      const frame = parts[index];
      const panels = Object.entries(frame.panels).map(([name, part]) => [name, panel(parts[part])]);
      const stops = controls.filter(({ key }) => key in frame.stops)
        .map(({ key, stops: recorded }) => [key, recorded.filter((stop) => parts[frame.stops[key]].includes(stop))])
        .filter(([, usable]) => usable.length);
      return { ...frame, panels: Object.fromEntries(panels), stops: Object.fromEntries(stops) };
    }

    release() {
      this.view.adopt(this.values);
    }

    sliderChanged() {}
  }

  // A view with its steps. The address ends in the step's key, so that Back, Forward and bookmarks work.
  class Steps {
    constructor(parent, content) {
      Object.assign(this, { start: 0 }, content, { parent, playback: new Playback(parent, content.dark) });
      this.view = Object.assign(this.playback.view, { title: content.title });
      if (this.steps.length > 1) addEventListener("hashchange", () => this.open());
      this.open();
    }

    get index() {
      const named = this.steps.findIndex(({ key }) => location.hash.slice(1).split("&").includes(key));
      return named < 0 ? this.start : named;
    }

    go(index) {
      const present = P.isPresenting() ? PRESENT : "";
      if (index < this.steps.length) location.hash = [this.steps[index].key, present].filter(Boolean).join("&");
      else location.href = this.onward + (present && `#${present}`);
    }

    async open() {
      const { index, view, playback } = this;
      const recording = await recordingOf(this.steps[index]);
      if (index !== this.index) return;
      if (!recording) {
        this.parent.textContent = `The file ${this.steps[index].file} is missing. Copy the whole folder.`;
        return;
      }
      playback.load(recording);
      if (!recording.look.height && !view.menu) view.offerSlides();
      const { guide } = this.steps[index];
      const leave = this.home && (() => { location.href = this.home; });
      view.guide.show(guide, { go: (to) => this.go(to), leave, restart: () => playback.restart() });
      if (this.home) document.title = `${guide.titles[index]} · Paretoscope`;
      playback.restart();
      if (index + 1 < this.steps.length) recordingOf(this.steps[index + 1]);
    }
  }

  const inAddress = () => location.hash.slice(1).split("&").filter(Boolean);
  P.present(inAddress().includes(PRESENT));
  document.addEventListener("paretoscope-present", () => {
    const hash = [...inAddress().filter((word) => word !== PRESENT), ...(P.isPresenting() ? [PRESENT] : [])].join("&");
    history.replaceState(null, "", location.href.split("#")[0] + (hash && `#${hash}`));
  });
  // The Back button may restore this page as it was left, when it had counted on to the next one.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  const views = [...document.querySelectorAll(".ps-scene")].map(
    (parent) => new Steps(parent, JSON.parse(parent.querySelector("script").textContent)).view);

  // Printing needs the light theme, and does not wait for an animation frame, so repaint at once.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      document.documentElement.classList.toggle("ps-printing", type === "beforeprint");
      views.forEach((view) => view.repaint());
    });
  }
})();
