// Ranges that the user marks by dragging along a row of a figure. See `Brush` in ui/frame.py.
(() => {
  const P = window.Paretoscope;
  const DRAG_PIXELS = 5; // A pointer that moves less than this is clicking.
  const OPEN_END = 1e300;

  /** @typedef {[string, number, number]} Range */

  /**
   * The value at a share of the way along an axis. Past its first end lie the scores that are not drawn to scale.
   * @type {(axis: Range, share: number) => number}
   */
  const valueAt = ([, first, last], share) => {
    if (share < 0) return Math.sign(first - last) * OPEN_END;
    const digits = 3 - Math.floor(Math.log10(Math.abs(last - first) || 1));
    return Number((first + share * (last - first)).toFixed(Math.min(Math.max(digits, 0), 20)));
  };

  P.listenForBrush = (plot, user, brushOf) => {
    /** @type {(event: PointerEvent) => { share: number, row: number }} */
    const placeOf = ({ clientX, clientY }) => {
      const { x, y } = P.plotlyInternals.geometry(plot);
      const { left, top } = plot.getBoundingClientRect();
      return { share: x?.toValue(clientX - left) ?? 0, row: Math.round(y?.toValue(clientY - top) ?? -1) };
    };
    plot.addEventListener("pointerdown", (down) => {
      const brush = brushOf();
      const start = brush && placeOf(down);
      const axis = start && brush.axes[start.row];
      if (!axis) return;
      const others = /** @type {Range[]} */ (user.value(brush.key) ?? []).filter(([name]) => name !== axis[0]);
      const lifted = new AbortController();
      let isDragging = false;
      window.addEventListener("pointermove", (move) => {
        isDragging ||= Math.abs(move.clientX - down.clientX) > DRAG_PIXELS;
        if (!isDragging || !plot.isConnected) return;
        const ends = [start.share, placeOf(move).share].map((share) => valueAt(axis, share));
        user.change({ [brush.key]: [...others, [axis[0], Math.min(...ends), Math.max(...ends)]] }, true);
      }, { signal: lifted.signal });
      for (const type of ["pointerup", "pointercancel"]) {
        window.addEventListener(type, () => {
          lifted.abort();
          user.release();
        }, { signal: lifted.signal });
      }
    }, true);
  };
})();
