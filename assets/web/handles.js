// Points of a falling curve that the user moves inside a figure, by pointer or by arrow keys.
(() => {
  const P = window.Paretoscope;
  const STEP = 0.01; // As in ui/settings.py: the grid, and the least distance between neighbours.
  const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

  // The point of the grid that is nearest to `value` and lies strictly between `low` and `high`.
  function between(value, low, high) {
    const clamped = Math.min(Math.max(value, low + STEP), high - STEP);
    return Number(clamped.toFixed(2));
  }

  P.Handles = class {
    constructor(frame, plot, user) {
      Object.assign(this, { frame, plot, user, buttons: [] });
    }

    // Put a handle on each point of the setting with this key, or remove them all if it is empty.
    show(key) {
      this.key = key;
      const points = key ? this.user.value(key) : [];
      while (this.buttons.length > points.length) this.buttons.pop().remove();
      while (this.buttons.length < points.length) this.buttons.push(this.build(this.buttons.length));
      const axes = P.plotlyInternals.geometry(this.plot);
      points.forEach(([x, y], at) => {
        const button = this.buttons[at];
        button.style.translate = `${axes.x.toPixel(x)}px ${axes.y.toPixel(y)}px`;
        button.setAttribute("aria-label", `Point ${at + 1} of the front, at ${x} and ${y}. Arrow keys move it.`);
      });
    }

    move(at, x, y, held) {
      const points = [...this.user.value(this.key)];
      const before = points[at - 1] ?? [0, 1];
      const after = points[at + 1] ?? [1, 0];
      points[at] = [between(x, before[0], after[0]), between(y, after[1], before[1])];
      this.user.change({ [this.key]: points }, held);
      this.show(this.key);
    }

    build(at) {
      const button = P.element("button", "ps-handle", this.frame, { type: "button" });
      button.addEventListener("pointerdown", (event) => button.setPointerCapture(event.pointerId));
      button.addEventListener("lostpointercapture", this.user.release);
      button.addEventListener("pointermove", (event) => {
        if (!button.hasPointerCapture(event.pointerId)) return;
        const { x, y } = P.plotlyInternals.geometry(this.plot);
        const { left, top } = this.plot.getBoundingClientRect();
        this.move(at, x.toValue(event.clientX - left), y.toValue(event.clientY - top), true);
      });
      button.addEventListener("keydown", (event) => {
        if (!KEYS[event.key]) return;
        event.preventDefault();
        const [x, y] = this.user.value(this.key)[at];
        const [dx, dy] = KEYS[event.key];
        this.move(at, x + dx * STEP, y + dy * STEP, false);
      });
      return button;
    }
  };
})();
