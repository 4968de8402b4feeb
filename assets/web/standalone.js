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

    // Panels and traces are stored once, in `parts`, and are named by their index there.
    panel(index) {
      const panel = this.parts[index];
      if (panel.kind === "table") return panel;
      return { ...panel, data: panel.data.map((trace) => this.parts[trace]) };
    }

    show(at) {
      const frame = this.frames[at];
      const panels = Object.entries(frame.panels).map(([name, part]) => [name, this.panel(part)]);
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

    sliderChanged() {}
  }

  function joinTour(view, { stop, pages, home }) {
    const go = (index) => { location.href = pages[index] + (P.isPresenting() ? PRESENT : ""); };
    view.showTour(stop, go, () => { location.href = home; });
    // The Back button may restore this page as it was left, when its bar had counted on to the next stop.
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

  // Printing needs the light theme, and does not wait for an animation frame, so repaint at once.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      document.documentElement.classList.toggle("ps-printing", type === "beforeprint");
      views.forEach((view) => view.repaint());
    });
  }
})();
