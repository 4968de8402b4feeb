// Exported pages: the live view, fed from frames that are stored in the page (see ui/export).
(() => {
  const P = window.Paretoscope;
  const PRESENT = "#present";

  class Playback {
    constructor(parent, { slider, start, frames, parts, look, dark, fixed }) {
      Object.assign(this, { slider, start, frames, parts });
      this.view = new P.View(parent, this, dark);
      this.view.declare(slider ? [slider] : [], look);
      if (fixed) P.write(P.element("div", "ps-fixed", this.view.bar), fixed);
      this.show(start);
      this.release();
    }

    show(at) {
      const unpack = (panel) => (panel.data ? { ...panel, data: panel.data.map((part) => this.parts[part]) } : panel);
      const frame = this.frames[at];
      const panels = Object.entries(frame.panels).map(([name, part]) => [name, unpack(this.parts[part])]);
      this.values = this.slider ? { [this.slider.key]: this.slider.stops[at] } : {};
      this.view.showFrame({ ...frame, panels: Object.fromEntries(panels) }, this.values);
    }

    // A typed value goes to the nearest stored one, and Reset to the one that the page opened on.
    change(changes, held) {
      if (!this.slider) return;
      const value = changes[this.slider.key];
      const distances = this.slider.stops.map((stop) => Math.abs(stop - value));
      this.show(value === null ? this.start : distances.indexOf(Math.min(...distances)));
      if (!held) this.release();
    }

    release() {
      this.view.adopt(this.values);
    }

    attend() {}
  }

  function joinTour(view, { stop, pages, home }) {
    const go = (index) => { location.href = pages[index] + (P.isPresenting() ? PRESENT : ""); };
    view.showTour(stop, go, () => { location.href = home; });
    // The Back button may revive this page as it was left, a step ahead of itself.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  P.present(location.hash === PRESENT);
  document.addEventListener("paretoscope-present", () => {
    history.replaceState(null, "", location.href.split("#")[0] + (P.isPresenting() ? PRESENT : ""));
  });

  const views = [...document.querySelectorAll(".ps-scene")].map((parent) => {
    const content = JSON.parse(parent.querySelector("script").textContent);
    const { view } = new Playback(parent, content);
    if (content.tour) joinTour(view, content.tour);
    return view;
  });

  // Paper is white, and the printer waits for no animation frame.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      document.documentElement.classList.toggle("ps-printing", type === "beforeprint");
      views.forEach((view) => view.repaint());
    });
  }
})();
