// Frames that Python sent before a drag needed them (see ui/live/frames.py). A strip holds the frames
// along one slider, for one choice of all the other settings.
(() => {
  const P = window.Paretoscope;
  const MAX_STRIPS = 8;
  const MAX_REQUESTS = 60; // For one strip.
  const PICTURES_A_SECOND = 45;;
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

    // Of the stops that the thumb has passed since the value `from`, the last with a frame, and that frame.
    latest(slider, values, from) {
      const to = values[slider.key];
      const frames = this.strips.get(stripName(slider, values))?.frames ?? new Map();
      const passed = [...frames.keys()].filter((stop) => from === undefined || (stop - from) * (stop - to) <= 0);
      const [stop] = passed.sort((a, b) => Math.abs(a - to) - Math.abs(b - to));
      return { stop, frame: frames.get(stop) };
    }

    // The slider's strip and its missing stops, or null if there is nothing to ask for. The nearest come
    // first, but of a drag at `speed` stops a second only those that lie ahead and that it has time to
    // show. An idle page prepares for a drag that takes a second from end to end.
    wanted(slider, values, speed) {
      const strip = this.use(stripName(slider, values));
      if (strip.requests >= MAX_REQUESTS || strip.slowReplies >= MAX_SLOW_REPLIES) return null;
      const here = slider.stops.findIndex((stop) => stop >= values[slider.key]);
      const { length } = slider.stops;
      const stride = Math.ceil(Math.abs(speed ?? length) / PICTURES_A_SECOND) || 1;
      const distance = (at) => Math.abs(at - here) + ((at - here) * speed < 0 ? length : 0) + (at % stride ? 2 * length : 0);
      const stops = [...slider.stops.keys()]
        .sort((a, b) => distance(a) - distance(b))
        .map((index) => slider.stops[index])
        .filter((stop) => !strip.frames.has(stop));
      return stops.length ? { strip, key: slider.key, stops } : null;
    }

    // Keep the frames that came with a scene's first picture.
    begin(slider, values, batch) {
      this.store(this.use(stripName(slider, values)), batch, { counts: false });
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
