// The live view's line to Python. One request is out at a time, and changes made meanwhile are merged
// into the next, so a slow frame never builds a queue and the last value always wins.
(() => {
  const P = window.Paretoscope;
  const BUSY_AFTER_MS = 500;
  const RESEND_AFTER_MS = 8000;

  class Link {
    constructor(parent, twins) {
      this.name = Math.random().toString(36).slice(2);
      Object.assign(this, { sent: 0, waiting: null, unsent: null, held: false, steering: new Set() });
      this.view = new P.View(parent, this, twins);
      this.path = location.pathname;
    }

    change(changes, held) {
      this.unsent = { ...this.unsent, ...changes };
      this.held = held;
      this.steering = new Set(Object.keys(changes).filter((key) => changes[key] !== null));
      this.flush();
    }

    release() {
      if (!this.held) return;
      this.held = false;
      this.unsent ??= {};
      this.flush();
    }

    isSteering(key) {
      return this.steering.has(key);
    }

    flush(more = {}) {
      if (this.waiting || !this.unsent) return;
      this.waiting = { ticket: `${this.name}-${++this.sent}`, changes: this.unsent, held: this.held, ...more };
      this.unsent = null;
      this.view.root.dataset.state = "waiting";
      this.view.headline.setAttribute("aria-busy", "true");
      this.send(this.waiting);
      this.timers = [
        setTimeout(() => this.view.root.classList.add("ps-busy"), BUSY_AFTER_MS),
        setTimeout(() => this.resend(), RESEND_AFTER_MS),
      ];
    }

    // A request can be lost while the connection is down.
    resend() {
      if (!this.view.root.isConnected) return;
      this.send({ ...this.waiting, attempt: Date.now() });
      this.timers.push(setTimeout(() => this.resend(), RESEND_AFTER_MS));
    }

    receive(reply) {
      if (this.waiting?.ticket === reply.ticket) {
        this.waiting = null;
        this.timers.forEach(clearTimeout);
        this.view.root.classList.remove("ps-busy");
      }
      this.flush(); // Before drawing, so that Python and the browser work side by side.
      this.view.declare(reply.controls, reply.answerFirst);
      this.view.showProgress(reply.progress);
      if (reply.height) this.view.root.style.setProperty("--height", `calc(${reply.height}px * var(--scale))`);
      this.view.showFrame(reply.frame, reply.values, reply.problems);
      if (this.waiting || this.held) return;
      this.steering.clear();
      this.view.values = reply.values;
      if (reply.link) this.writeAddress(reply.link);
      if (reply.progress !== null) {
        this.unsent = {};
        this.flush({ more: true });
        return;
      }
      this.view.headline.removeAttribute("aria-busy");
      const settle = () => { if (!this.waiting && !this.held) this.view.root.dataset.state = "settled"; };
      requestAnimationFrame(() => requestAnimationFrame(settle));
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
