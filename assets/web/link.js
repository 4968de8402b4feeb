// The live view's connection to Python (see ui/live/view.py, which lists what a request can hold).
// One request is out at a time, and changes made meanwhile are merged into the next, so a slow frame
// never builds a queue and the last value always wins. While the page is idle it asks for frames ahead,
// and so does a drag that lacks some. One that finds all its frames sends nothing until it ends.
(() => {
  const P = window.Paretoscope;
  const BUSY_AFTER_MS = 500;
  const RESEND_AFTER_MS = 8000;
  const IDLE_AFTER_MS = 120;
  const RETRY_AFTER_EMPTY_MS = 750;
  const MAX_SLIDERS_AHEAD = 4;
  const RETRY_WHILE_RUNNING_MS = 15;
  const AT_REST_AFTER_MS = 50;
  const MESSAGE_MS = 5000;

  // How long to wait after a reply before asking for frames ahead. An empty batch means that
  // another visitor is being served.
  function pauseAfter({ ahead, frame }, isFirst) {
    if (isFirst) return 0;
    if (frame || !ahead) return IDLE_AFTER_MS;
    return ahead.frames.length ? 0 : RETRY_AFTER_EMPTY_MS;
  }

  class Link {
    constructor(parent, darkColours) {
      this.id = Math.random().toString(36).slice(2);
      this.sent = 0;
      this.pending = null; // The request that is out, with its strip if it asks for frames ahead.
      this.unsentChanges = {};
      this.unsentCommands = {};
      this.mustSend = false;
      this.held = false;
      this.roundTrip = 0.06; // In seconds.
      this.path = location.pathname;
      this.strips = new P.Strips();
      this.view = new P.View(parent, this, darkColours);
      document.addEventListener("paretoscope-present", () => this.reportPresenting(), { signal: this.view.removed.signal });
      window.addEventListener("popstate", () => this.followHistory(), { signal: this.view.removed.signal });
    }

    // Whether Python has yet to hear of something that the user did.
    get isBehind() {
      const awaitsFrame = Boolean(this.pending?.request.changes);
      return this.held || this.mustSend || awaitsFrame;
    }

    // The view calls the next three methods.

    change(changes, held) {
      const { view } = this;
      Object.assign(this.unsentChanges, changes);
      this.held = held;
      view.root.dataset.state = "waiting";
      view.headline.setAttribute("aria-busy", "true");
      this.followThumb();
      this.mustSend = !this.showStoredFrame();
      this.flush();
    }

    // Note where a dragged thumb is, which way it goes, and at how many stops a second.
    followThumb() {
      const { slider, values, changing } = this.view;
      const before = this.thumb?.key === slider?.key ? this.thumb : null;
      this.thumb = null;
      if (!this.held || !changing.includes(slider?.key)) return;
      const [at, time] = [slider.stops.indexOf(values[slider.key]), performance.now()];
      const speed = before ? (1000 * (at - before.at)) / Math.max(time - before.time, 8) : 0;
      this.thumb = { key: slider.key, at, time, speed };
    }

    // In a drag, show the stored frame that has come nearest to the slider's value. Return whether it is
    // that of the value itself.
    showStoredFrame() {
      const { view } = this;
      const { slider, values, drawnFor } = view;
      if (!this.held || !slider) return false;
      const shown = drawnFor[slider.key] ?? view.frame.follow[slider.key];
      const to = values[slider.key];
      const { stop, frame } = this.strips.latest(slider, values, this.thumb?.speed || to - (shown ?? to));
      const isExact = stop === to;
      const isNearer = frame && (isExact || !(Math.abs(shown - to) <= Math.abs(stop - to)));
      if (isNearer && frame !== view.frame) {
        view.showProgress(null);
        view.showFrame(frame, { ...values, [slider.key]: stop });
      }
      if (isExact && this.pending) this.pending.isOutdated = true;
      return isExact;
    }

    release() {
      if (!this.held) return;
      this.held = false;
      this.thumb = null;
      this.request({});
    }

    sliderChanged() {
      this.fetchAheadAfter(0);
    }

    // Only the view that fills the page speaks for it.
    reportPresenting() {
      const present = P.isPresenting();
      if (present !== this.presenting && this.view.root.matches(".ps-whole")) this.request({ present });
    }

    // Send the unsent changes as soon as possible, along with commands such as { save: "t" }.
    request(commands) {
      Object.assign(this.unsentCommands, commands);
      this.view.root.dataset.state = "waiting";
      this.mustSend = true;
      this.flush();
    }

    // A drag asks for frames along its slider, and anything else for the frame of the current values.
    flush() {
      clearTimeout(this.restTimer);
      if (this.pending) return;
      const { thumb, view } = this;
      const isDrag = this.held && thumb && this.worksAhead && !this.hasMissedFrame && !Object.keys(this.unsentCommands).length;
      const speed = isDrag && performance.now() - thumb.time < AT_REST_AFTER_MS ? thumb.speed : 0;
      const wanted = isDrag && this.strips.wanted(view.slider, view.values, speed);
      const looksAhead = speed && wanted;
      if (!looksAhead && !this.mustSend) return;
      if (looksAhead && !wanted.stops.length) {
        this.restTimer = setTimeout(() => this.flush(), AT_REST_AFTER_MS);
        return;
      }
      const request = { changes: this.unsentChanges, held: this.held, ...this.unsentCommands };
      this.unsentChanges = {};
      this.unsentCommands = {};
      this.mustSend = false;
      if (wanted?.stops?.length) request.ahead = { key: wanted.key, stops: wanted.stops, lead: speed * this.roundTrip };
      this.post(request, wanted?.strip);
      this.timers.push(setTimeout(() => this.view.root.classList.add("ps-busy"), BUSY_AFTER_MS));
    }

    post(request, strip) {
      clearTimeout(this.idleTimer);
      this.sent += 1;
      this.pending = { request: { ticket: `${this.id}-${this.sent}`, ...request }, strip, time: performance.now() };
      this.send(this.pending.request);
      this.timers = [setTimeout(() => this.resend(), RESEND_AFTER_MS)];
    }

    // A request can be lost while the connection is down. Streamlit ignores a value that is unchanged,
    // so each attempt carries the time.
    resend() {
      if (!this.view.root.isConnected) return;
      this.send({ ...this.pending.request, attempt: Date.now() });
      this.timers.push(setTimeout(() => this.resend(), RESEND_AFTER_MS));
    }

    // A reply may also come unasked, whenever the page runs.
    receive(reply) {
      const answered = this.pending?.request.ticket === reply.ticket ? this.pending : null;
      if (answered) {
        this.pending = null;
        if (answered.request.held) this.roundTrip = (performance.now() - answered.time) / 1000;
        this.timers.forEach(clearTimeout);
        this.view.root.classList.remove("ps-busy");
      }
      if (answered?.strip && reply.ahead) this.store(answered, reply);
      // Of two replies in quick succession, a busy page may be given only the second.
      if (reply.frame) this.run = reply.run;
      this.hasMissedFrame = reply.run !== this.run;
      this.mustSend ||= this.hasMissedFrame;
      this.flush(); // This comes before drawing, so that Python and the browser work side by side.
      const { sceneKey } = this;
      if (reply.frame) this.show(reply, answered);
      this.fetchAheadAfter(pauseAfter(reply, sceneKey !== this.sceneKey));
    }

    store({ strip, request }, { ahead, frame, token }) {
      if (frame && token !== this.strips.token) return;
      this.strips.store(strip, ahead, { counts: !request.held });
      if (this.held && this.thumb) this.mustSend = !this.showStoredFrame() || Object.keys(this.unsentCommands).length > 0;
    }

    show(reply, answered) {
      const { view } = this;
      this.strips.setToken(reply.token);
      this.worksAhead = reply.worksAhead;
      // Values of another scene, such as the previous step's, mean nothing here.
      const sceneKey = `${reply.sceneKey} ${reply.guide?.index}`;
      if (sceneKey !== this.sceneKey) {
        Object.assign(this, { sceneKey, unsentChanges: {}, held: false });
        view.values = reply.values;
      }
      view.declare(reply.controls, reply.look);
      if (!reply.look.height) this.showPageControls(reply);
      if (answered) this.goOnSaving(reply);
      if (answered && reply.message) this.say(reply.message);
      view.showProgress(reply.progress);
      if (!answered?.isOutdated) view.showFrame(reply.frame, reply.values, reply.remarks);
      if (this.isBehind) return;
      view.adopt(reply.values);
      if (reply.link) this.writeAddress(reply.link);
      if (reply.progress === null) this.markSettled();
      else this.request({ more: true });
    }

    // What only a view that fills a page of the app does: saving, presenting, touring and the lesson.
    showPageControls({ presenting, title, guide, hasLesson }) {
      const { view } = this;
      const openStep = (lesson) => this.request({ lesson });
      if (!this.lessonButton) {
        const sliderKey = () => view.mainSlider?.key ?? "";
        this.lessonButton = view.action("Lesson", "Go through this page step by step", () => openStep(P.place.get(this.path) ?? 0));
        this.lessonButton.classList.add("ps-not-when-presenting");
        this.addButton = view.share("Add to my tour", () => this.request({ add: sliderKey() }));
        view.share("Save as a web page", () => this.request({ save: sliderKey() }));
        view.offerSlides();
      }
      if (!this.isBehind) {
        this.presenting = presenting;
        P.present(presenting);
      }
      const go = (index) => this.request({ go: index });
      view.title = title;
      this.hasLesson = hasLesson;
      if (hasLesson && guide) P.place.set(this.path, guide.index);
      view.guide.show(guide, typeof guide?.tour === "string"
        ? { go, leave: () => this.request({ leave: true }), restart: () => go(guide.index) }
        : { go: openStep, all: () => openStep(null) });
      this.lessonButton.hidden = !hasLesson || Boolean(guide);
      this.addButton.hidden = view.guide.isTour;
    }

    goOnSaving({ saved, file }) {
      if (file) {
        this.say(`Saved as ${P.download(`${this.view.fileName()}.html`, new Blob([file], { type: "text/html" }))}.`);
      } else if (saved !== undefined) {
        this.say(`Working out the pictures to save: ${Math.floor(100 * saved)}%`);
        this.request({ saving: true });
      }
    }

    say(message) {
      this.message ??= P.element("div", "ps-message", this.view.root, { role: "status" });
      this.message.textContent = message;
      clearTimeout(this.messageTimer);
      this.messageTimer = setTimeout(() => this.message.replaceChildren(), MESSAGE_MS);
    }

    // Each step of a lesson and stop of a tour has an entry in the history, for Back and Forward.
    followHistory() {
      if (location.pathname !== this.path) return;
      // Streamlit now builds this view anew, so a request that waited for its turn would be lost.
      this.timers?.forEach(clearTimeout);
      Object.assign(this, { pending: null, unsentChanges: {}, held: false, thumb: null });
      this.view.lecture.stop();
      if (this.hasLesson) this.request({ address: location.search });
      const stop = Number(new URLSearchParams(location.search).get("stop"));
      if (stop && this.view.guide.isTour) this.view.guide.open(stop - 1);
    }

    // The frame is drawn at the next screen refresh, so it is on the screen by the one after that.
    markSettled() {
      const { root, headline } = this.view;
      headline.removeAttribute("aria-busy");
      requestAnimationFrame(() => requestAnimationFrame(() => {
        if (!this.isBehind) root.dataset.state = "settled";
      }));
    }

    fetchAheadAfter(pause) {
      clearTimeout(this.idleTimer);
      this.view.root.dataset.ahead = "pending";
      this.idleTimer = setTimeout(() => this.fetchAhead(), pause);
    }

    // If nothing else is going on, ask for frames along the slider in use, and then the first few in turn.
    fetchAhead() {
      const { root, slider, sliders, values, activeKey } = this.view;
      if (this.pending || this.held || !root.isConnected || location.pathname !== this.path) return;
      if (document.hidden) {
        this.fetchAheadAfter(IDLE_AFTER_MS);
      } else if (P.streamlitInternals.isRunning()) {
        // A request now would only wait for that run.
        this.fetchAheadAfter(RETRY_WHILE_RUNNING_MS);
      } else {
        const inTurn = this.worksAhead && slider ? [slider, ...sliders.slice(0, MAX_SLIDERS_AHEAD)] : [];
        const unfilled = inTurn.map((one) => this.strips.wanted(one, values)).filter((one) => one?.stops.length);
        const wanted = unfilled.find(({ key }) => key === activeKey) ?? unfilled.sort((a, b) => a.strip.requests - b.strip.requests)[0];
        if (wanted) this.post({ ahead: { key: wanted.key, stops: wanted.stops } }, wanted.strip);
        else root.dataset.ahead = "done";
      }
    }

    // Replacing the history's entry keeps the Back button useful, which st.query_params would not.
    // A page may hold several views, each with its own parameters.
    writeAddress(link) {
      if (location.pathname !== this.path) return;
      this.view.root.parameters = link;
      const views = [...document.querySelectorAll(".ps-live")];
      const parameters = Object.assign({}, ...views.map((root) => root.parameters));
      const query = new URLSearchParams();
      for (const [key, texts] of Object.entries(parameters)) {
        for (const text of texts) query.append(key, text);
      }
      const before = new URLSearchParams(location.search);
      const hasMoved = (key) => before.has(key) && query.has(key) && before.get(key) !== query.get(key);
      // An address that only named no real step is corrected, or Back could never get past it.
      const isNewPlace = this.hasWritten && ["stop", "lesson"].some(hasMoved);
      this.hasWritten = true;
      history[isNewPlace ? "pushState" : "replaceState"](history.state, "", this.path + (query.size ? `?${query}` : "") + location.hash);
      P.lastAddress = new URL(location.href);
    }
  }

  // mount.js calls this with every reply. `send` passes a request to Python.
  P.receivers.view = (parent, reply, { send }) => {
    if (reply.work) P.describeWork(reply.work);
    if (!parent.isConnected) return; // She left the page while its scripts were loading.
    if (!parent.link?.view.root.isConnected || parent.scene !== reply.scene) {
      parent.link?.view.root.remove();
      parent.link = new Link(parent, reply.dark);
      parent.scene = reply.scene;
    }
    parent.link.send = send;
    parent.link.receive(reply);
  };
})();
