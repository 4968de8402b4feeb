// Frames that Python sent before a drag needed them (see ui/live/ahead.py). A strip holds the frames
// along one slider, for one choice of all the other settings.
(() => {
  const P = window.Paretoscope;
  const MAX_STRIPS = 8;
  const MAX_REQUESTS = 60; // For one strip.
  const MAX_SLOW_REPLIES = 2; // After this many, a strip is too costly to fill.

  function stripName(slider, values) {
    const moving = [slider.key, ...slider.clears, "zoom"];
    const fixed = Object.entries(values).filter(([key]) => !moving.includes(key));
    return JSON.stringify([slider.key, fixed]);
  }

  P.Strips = class {
    constructor() {
      this.strips = new Map();
    }

    // A new token means a new table or new choices, for which the old frames are wrong.
    setToken(token) {
      if (token !== this.token) this.strips.clear();
      this.token = token;
    }

    frame(slider, values) {
      return this.strips.get(stripName(slider, values))?.frames.get(values[slider.key]);
    }

    // The slider's strip and its missing stops, the nearest first. In a drag, those in its `direction`
    // (1 or -1) come before those that it has left behind. Null if there is nothing to ask for.
    wanted(slider, values, direction = 0) {
      const strip = this.use(stripName(slider, values));
      if (strip.requests >= MAX_REQUESTS || strip.slowReplies >= MAX_SLOW_REPLIES) return null;
      const here = slider.stops.findIndex((stop) => stop >= values[slider.key]);
      const distance = (at) => Math.abs(at - here) + ((at - here) * direction < 0 ? slider.stops.length : 0);
      const stops = [...slider.stops.keys()]
        .sort((a, b) => distance(a) - distance(b))
        .map((index) => slider.stops[index])
        .filter((stop) => !strip.frames.has(stop));
      return stops.length ? { strip, key: slider.key, stops } : null;
    }

    // A Map keeps its insertion order, so its first strip is the one that was used longest ago.
    use(name) {
      const strip = this.strips.get(name) ?? { frames: new Map(), requests: 0, slowReplies: 0 };
      this.strips.delete(name);
      this.strips.set(name, strip);
      if (this.strips.size > MAX_STRIPS) this.strips.delete(this.strips.keys().next().value);
      return strip;
    }

    // A drag's own requests do not count toward the limit, since they are made anyway.
    store(strip, { frames, slow }, { counts }) {
      for (const [stop, frame] of frames) strip.frames.set(stop, frame);
      if (counts) strip.requests += 1;
      if (slow) strip.slowReplies += 1;
    }
  };
})();
