// The live view's line to Python. One request is out at a time, and changes made meanwhile are merged
// into the next, so a slow frame never builds a queue and the last value always wins. While the page
// is idle it asks for frames ahead; a drag that finds its frame among them sends nothing until it ends.
(() => {
  const P = window.Paretoscope;
  const BUSY_AFTER_MS = 500;
  const RESEND_AFTER_MS = 8000;
  const IDLE_AFTER_MS = 250;

  class Link {
    constructor(parent, twins) {
      this.name = Math.random().toString(36).slice(2);
      Object.assign(this, { sent: 0, waiting: null, unsent: null, isDue: false, held: false, errand: {} });
      this.strips = new P.Strips();
      this.view = new P.View(parent, this, twins);
      this.path = location.pathname;
      document.addEventListener("paretoscope-present", () => {
        if (this.presenting !== P.isPresenting() && this.view.root.matches(".ps-whole")) this.ask({ present: P.isPresenting() });
      }, { signal: this.view.gone.signal });
    }

    // What only the app can do: save the scene, step through a tour, and show an exercise.
    showExtras({ presenting, tour, nudge, look, file }) {
      const { view } = this;
      if (look.height) return;
      this.saveButton ??= view.action("Save", "Download this scene as one HTML file, with the slider in use working", () => this.ask({ save: view.slider?.key ?? "" }));
      this.saveButton.classList.add("ps-desk");
      if (!this.isBehind) {
        this.presenting = presenting;
        P.present(presenting);
      }
      view.showTour(tour, (index) => this.ask({ go: index }), () => this.ask({ leave: true }));
      if (nudge !== (this.nudge ?? nudge)) view.root.closest("[data-testid=stMain]")?.scrollTo({ top: 0, behavior: "smooth" });
      this.nudge = nudge;
      if (!file) return;
      const href = URL.createObjectURL(new Blob([file.html], { type: "text/html" }));
      P.element("a", "", null, { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }

    // Whether Python has yet to hear the last of the user. A request for frames ahead tells it nothing.
    get isBehind() {
      return this.held || this.isDue || Boolean(this.waiting && !this.waiting.strip);
    }

    change(changes, held) {
      this.unsent = { ...this.unsent, ...changes };
      this.held = held;
      this.view.root.dataset.state = "waiting";
      this.view.headline.setAttribute("aria-busy", "true");
      const frame = held && this.view.slider && this.strips.frame(this.view.slider, this.view.values);
      this.isDue = !frame;
      if (frame) {
        this.view.showFrame(frame, this.view.values);
        if (this.waiting) this.waiting.isOvertaken = true;
      }
      this.flush();
    }

    release() {
      if (!this.held) return;
      this.held = false;
      this.ask({});
    }

    // Send what is unsent, with something more for Python to do.
    ask(errand) {
      Object.assign(this, { errand: { ...this.errand, ...errand }, isDue: true });
      this.flush();
    }

    attend() {
      this.rest(0);
    }

    flush() {
      if (this.waiting || !this.isDue) return;
      const { errand, unsent } = this;
      Object.assign(this, { errand: {}, unsent: null, isDue: false });
      this.post({ changes: unsent ?? {}, held: this.held, ...errand });
      this.timers.push(setTimeout(() => this.view.root.classList.add("ps-busy"), BUSY_AFTER_MS));
    }

    post(request, strip) {
      clearTimeout(this.idle);
      this.waiting = { request: { ticket: `${this.name}-${++this.sent}`, ...request }, strip };
      this.send(this.waiting.request);
      this.timers = [setTimeout(() => this.resend(), RESEND_AFTER_MS)];
    }

    // A request can be lost while the connection is down.
    resend() {
      if (!this.view.root.isConnected) return;
      this.send({ ...this.waiting.request, attempt: Date.now() });
      this.timers.push(setTimeout(() => this.resend(), RESEND_AFTER_MS));
    }

    receive(reply) {
      const answered = this.waiting?.request.ticket === reply.ticket ? this.waiting : null;
      if (answered) {
        this.waiting = null;
        this.timers.forEach(clearTimeout);
        this.view.root.classList.remove("ps-busy");
      }
      if (answered?.strip && reply.ahead) this.strips.keep(answered.strip, reply.ahead);
      if (!reply.frame && !this.view.frame) this.isDue = true;
      this.flush(); // Before drawing, so that Python and the browser work side by side.
      if (reply.frame) this.show(reply, answered);
      this.rest(reply.ahead?.frames.length ? 0 : IDLE_AFTER_MS * (reply.ahead ? 3 : 1));
    }

    show(reply, answered) {
      this.strips.renew(reply.token);
      this.worksAhead = reply.worksAhead;
      this.view.declare(reply.controls, reply.look);
      this.showExtras(answered ? reply : { ...reply, file: null });
      this.view.showProgress(reply.progress);
      if (!answered?.isOvertaken) this.view.showFrame(reply.frame, reply.values, reply.problems);
      if (this.isBehind) return;
      this.view.adopt(reply.values);
      if (reply.link) this.writeAddress(reply.link);
      if (reply.progress !== null) return this.ask({ more: true });
      this.view.headline.removeAttribute("aria-busy");
      const settle = () => { if (!this.isBehind) this.view.root.dataset.state = "settled"; };
      requestAnimationFrame(() => requestAnimationFrame(settle));
    }

    // When nothing else is going on, ask for frames of the slider in use, or of the main one.
    rest(pause) {
      clearTimeout(this.idle);
      this.view.root.dataset.ahead = "pending";
      this.idle = setTimeout(() => {
        const { root, slider, values } = this.view;
        if (this.waiting || this.held || !root.isConnected || location.pathname !== this.path) return;
        if (document.hidden) return this.rest(IDLE_AFTER_MS);
        // A request now could be merged with a run that another widget has asked for.
        if (document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])")) return this.rest(15);
        const wanted = this.worksAhead && slider && this.strips.wanted(slider, values);
        if (wanted) this.post({ ahead: { key: slider.key, stops: wanted.stops } }, wanted.strip);
        else root.dataset.ahead = "done";
      }, pause);
    }

    // Replacing the entry keeps the Back button useful, which st.query_params would not. A page may
    // hold several views, each with its own parameters.
    writeAddress(link) {
      if (location.pathname !== this.path) return;
      this.view.root.link = link;
      const whole = Object.assign({}, ...[...document.querySelectorAll(".ps-live")].map((root) => root.link));
      const query = new URLSearchParams(
        Object.entries(whole).flatMap(([key, texts]) => texts.map((text) => [key, text])));
      history.replaceState(history.state, "", this.path + (query.size ? `?${query}` : "") + location.hash);
    }
  }

  P.receive = (parent, reply, send) => {
    if (!parent.link?.view.root.isConnected || parent.scene !== reply.scene) {
      parent.link?.view.root.remove();
      Object.assign(parent, { link: new Link(parent, reply.dark), scene: reply.scene });
    }
    parent.link.send = send;
    parent.link.receive(reply);
  };
})();
