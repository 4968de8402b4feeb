// Frames that Python sent before a drag needed them (see ui/live/frames.py). A strip holds the frames
// along one slider, for one choice of all the other settings.
(() => {
  const P = window.Paretoscope;
  const MAX_STRIPS = 8;
  const MAX_REQUESTS = 60; // For one strip.
  const PICTURES_A_SECOND = 45;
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

    // The last stop with a frame that a thumb has passed, moving in this direction, and that frame.
    latest(slider, values, direction) {
      const to = values[slider.key];
      const frames = this.strips.get(stripName(slider, values))?.frames ?? new Map();
      const passed = [...frames.keys()].filter((stop) => (to - stop) * direction >= 0);
      const [stop] = passed.sort((a, b) => Math.abs(a - to) - Math.abs(b - to));
      return { stop, frame: frames.get(stop) };
    }

    // The slider's strip, and those of its missing stops that a drag at `speed` stops a second has time
    // to show. It is null if the strip is too costly to fill.
    wanted(slider, values, speed = 0) {
      const strip = this.use(stripName(slider, values));
      if (strip.requests >= MAX_REQUESTS || strip.slowReplies >= MAX_SLOW_REPLIES) return null;
      const stride = Math.round(Math.abs(speed) / PICTURES_A_SECOND);
      const gaps = [[]];
      for (const stop of slider.stops) {
        if (strip.frames.has(stop)) gaps.push([]);
        else gaps.at(-1).push(stop);
      }
      return { strip, key: slider.key, stops: gaps.filter(({ length }) => length >= stride).flat() };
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
