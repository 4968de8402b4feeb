// Frames that were sent ahead. A strip holds those along one slider, with all else as it is now.
(() => {
  const P = window.Paretoscope;
  const MOST_STRIPS = 4;
  const MOST_REQUESTS = 40;
  const MOST_SLOW = 2;

  P.Strips = class {
    constructor() {
      this.strips = new Map();
    }

    // A new token means a new table or new choices, for which the old frames are wrong.
    renew(token) {
      if (token !== this.token) this.strips.clear();
      this.token = token;
    }

    name(spec, values) {
      const free = [spec.key, ...spec.clears];
      return JSON.stringify([spec.key, Object.entries(values).filter(([key]) => !free.includes(key))]);
    }

    frame(spec, values) {
      return this.strips.get(this.name(spec, values))?.frames.get(values[spec.key]);
    }

    // The strip to fill next, with its missing stops, the nearest first; or nothing.
    wanted(spec, values) {
      const name = this.name(spec, values);
      const strip = this.strips.get(name) ?? { frames: new Map(), requests: 0, slow: 0 };
      this.strips.delete(name);
      this.strips.set(name, strip);
      if (this.strips.size > MOST_STRIPS) this.strips.delete(this.strips.keys().next().value);
      const here = spec.stops.findIndex((stop) => stop >= values[spec.key]);
      const stops = [...spec.stops.keys()]
        .sort((a, b) => Math.abs(a - here) - Math.abs(b - here))
        .map((at) => spec.stops[at])
        .filter((stop) => !strip.frames.has(stop));
      return stops.length && strip.requests < MOST_REQUESTS && strip.slow < MOST_SLOW ? { strip, stops } : null;
    }

    keep(strip, { frames, slow }) {
      for (const [stop, frame] of frames) strip.frames.set(stop, frame);
      strip.requests += 1;
      strip.slow += slow;
    }
  };
})();
