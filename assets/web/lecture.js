// For the lecture hall: presenter mode, the play button, and the keys.
(() => {
  const P = window.Paretoscope;
  const SWEEP_MS = 7000;
  const NEXT = new Set(["ArrowRight", "PageDown"]);
  const BACK = new Set(["ArrowLeft", "PageUp"]);
  // The elements that need every key, the arrow keys, and the space bar for themselves.
  const TAKES_TEXT = "textarea, select, [contenteditable], canvas, [role=combobox], input:not([type=range], [type=radio], [type=checkbox])";
  const TAKES_ARROWS = "input, .ps-handle, [role=tab]";
  const TAKES_SPACE = "button, a, summary, [type=checkbox]";
  const page = document.documentElement;

  function blurControl() {
    const focused = document.activeElement;
    if (focused?.matches("[type=range], [type=radio], button")) focused.blur();
  }

  P.isPresenting = () => page.classList.contains("ps-presenting");

  P.present = (on) => {
    if (on === P.isPresenting()) return;
    page.classList.toggle("ps-presenting", on);
    document.dispatchEvent(new CustomEvent("paretoscope-present"));
  };

  P.Lecture = class {
    constructor(view, hasWholePage) {
      this.view = view;
      this.playButton = view.action("Play", "Sweep the slider in use (space bar)", () => this.toggle());
      if (!hasWholePage) return;
      this.presentButton = view.action("Present", "Large type, and nothing but the picture (P, Esc)", () => P.present(!P.isPresenting()));
      page.classList.add("ps-has-view");
      view.removed.signal.addEventListener("abort", () => page.classList.toggle("ps-has-view", Boolean(document.querySelector(".ps-whole"))));
      const whileShown = { signal: view.removed.signal };
      document.addEventListener("keydown", (event) => this.press(event), whileShown);
      document.addEventListener("paretoscope-present", () => {
        this.refresh();
        view.repaint();
      }, whileShown);
      // A slider left in focus by the mouse would take the clicker's keys.
      view.root.addEventListener("pointerup", () => {
        if (view.guide.isTour || P.isPresenting()) setTimeout(blurControl);
      });
    }

    refresh() {
      const slider = this.view.mainSlider;
      this.playButton.hidden = !slider;
      // With several sliders the button names its own. The slider table_t is shown to the user as t.
      const symbol = this.view.sliders.length > 1 ? ` <i>${slider.key.replace("table_", "")}</i>` : "";
      P.write(this.playButton, `${this.playing ? "Pause" : "Play"}${symbol}`);
      if (this.presentButton) P.write(this.presentButton, P.isPresenting() ? "Exit" : "Present");
    }

    press(event) {
      const { key, target } = event;
      if (event.altKey || event.ctrlKey || event.metaKey || !this.view.root.isConnected) return;
      const isIn = (selector) => Boolean(target.closest?.(selector));
      // A clicker sends Page Up, Page Down and F5, which work wherever the focus is.
      const isClicker = key.startsWith("Page") || key === "F5";
      if (isIn(TAKES_TEXT) && !isClicker) return;
      // A student needs the paging keys to scroll, so a lesson takes them only before a hall.
      const { guide } = this.view;
      const isLecturing = guide.isTour || P.isPresenting();
      const canStep = guide.guide && isLecturing && (isClicker || !isIn(TAKES_ARROWS));
      const canPlay = isLecturing && !isIn(TAKES_SPACE);
      if (canStep && NEXT.has(key)) guide.step(1);
      else if (canStep && BACK.has(key)) guide.step(-1);
      // A clicker's button for starting a show sends F5.
      else if (key === "F5" && isLecturing) P.present(true);
      else if (key.toLowerCase() === "p") P.present(!P.isPresenting());
      else if (key.toLowerCase() === "a" && guide.isTour) guide.toggleControls();
      else if (key === "Escape" && P.isPresenting()) P.present(false);
      else if (key === " " && canPlay) this.toggle();
      else return;
      event.preventDefault();
    }

    // Sweep the slider in use, or pause a sweep. A paused sweep goes on, and any other starts afresh.
    toggle() {
      if (this.playing) return this.stop();
      const { view } = this;
      const slider = view.mainSlider;
      if (!slider) return;
      const { key } = slider;
      const [first, last] = slider.plays ?? [slider.stops[0], slider.stops.at(-1)];
      const stops = slider.stops.filter((stop) => (stop - first) * (stop - last) <= 0);
      if (first > last) stops.reverse();
      const wasPaused = this.lastPlayed?.key === key && this.lastPlayed.value === view.values[key];
      const from = wasPaused ? stops.slice(0, -1).indexOf(view.values[key]) + 1 : 0;
      const start = performance.now();
      let shown = -1;
      this.playing = setInterval(() => {
        const at = from + Math.floor(((performance.now() - start) / SWEEP_MS) * stops.length);
        this.lastPlayed = { key, value: stops[Math.min(at, stops.length - 1)] };
        if (at !== shown) view.change({ [key]: this.lastPlayed.value }, true);
        shown = at;
        if (at >= stops.length - 1 || !view.root.isConnected) this.stop();
      }, 30);
      this.refresh();
    }

    stop() {
      if (!this.playing) return;
      clearInterval(this.playing);
      this.playing = null;
      this.view.user.release();
      this.refresh();
    }
  };
})();
