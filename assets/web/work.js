// Keeps a visitor's work in her browser, saves it as a file and opens one (see ui/shell/keeping.py).
// Work is a set of named parts that Python describes. This script does not look into them, but for
// the digests of their files. A tab stores only the parts that it has changed, and never over a part
// that another tab has changed meanwhile.
(() => {
  const P = window.Paretoscope;
  const SUFFIX = ".paretoscope";
  const FORGET = "forget";
  const MAX_BYTES = 198e6;
  const RESEND_MS = 10000;
  const SLOW_BYTES_PER_MS = 200;
  const NOTICE_MS = 20000;
  const YEAR_SECONDS = 365 * 24 * 3600;
  const STATES = {
    opening: "Opening your work…",
    saving: "Keeping your work…",
    kept: "Your work is kept in this browser.",
    unkept: "Your work is not being kept.",
  };
  /** @typedef {Paretoscope.Parts} Parts */
  /** @typedef {Record<string, () => unknown>} Actions */

  /** @type {Paretoscope.Host} */
  let host;
  /** @type {Paretoscope.Description} Python's last description. */
  let latest;
  /** @type {Parts} This tab's work, of which all files are in `contents`. */
  let mine = {};
  /** @type {Parts} The stored parts, as this tab last read or wrote them. */
  let base = {};
  /** @type {Map<string, string>} */
  const contents = new Map();
  /** @type {Paretoscope.Stored["earlier"]} What was last replaced. A part that is null did not exist. */
  let earlier;
  /** @type {{ ticket: string, resolve: (problem: string) => void } | undefined} */
  let pending;
  /** @type {Paretoscope.Stored["served"]} */
  let served;
  /** @type {string | undefined} */
  let visit;
  let [version, losses, isEarlierNew, isUnreadable, isTyping] = [0, 0, false, false, false];
  let queue = Promise.resolve();
  const otherTabs = new BroadcastChannel("paretoscope-work");

  const seen = new Set();
  /** @type {(message?: { id: string }) => boolean} Python repeats a message until the next request. */
  const isNew = (message) => Boolean(message && !seen.has(message.id) && seen.add(message.id));
  /** @type {(a: unknown, b: unknown) => boolean} */
  const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
  /** @type {(a: Parts, b: Parts) => string[]} */
  const differing = (a, b) => Object.keys({ ...a, ...b }).filter((name) => !same(a[name], b[name]));
  /** @type {(parts: Parts, names: string[]) => Parts} */
  const picked = (parts, names) => Object.fromEntries(names.map((name) => [name, parts[name] ?? null]));
  /** @type {(parts: Parts) => Parts} */
  const existing = (parts) => Object.fromEntries(Object.entries(parts).filter(([, part]) => part));
  /** @type {(part: Parts[string] | undefined) => boolean} A tab's address holds a mere link too. */
  const isMoreThanLink = (part) => Object.keys(part ?? {}).some((key) => key !== "link");

  /** @type {(parts: Parts) => Promise<string>} The saved work with these parts. */
  async function documentOf(parts) {
    await P.storage.fill(contents, parts).catch(() => {}); // Without storage, this tab has all the files.
    const files = P.storage.digestsIn(parts).map((digest) => [digest, contents.get(digest)]);
    return JSON.stringify({ paretoscope_work: version, parts: existing(parts), contents: Object.fromEntries(files) });
  }

  // What she sees: the box in the sidebar, and notices over the page.

  const box = P.element("div", "ps-work", null);
  const line = P.element("div", "", box, { role: "status" });
  const notices = P.element("div", "ps-notices", document.body);
  const chooser = P.element("input", "", null, { type: "file", accept: SUFFIX });

  /** @type {(parent: Element, actions: Actions, then?: () => void) => HTMLButtonElement[]} */
  const buttons = (parent, actions, then) => Object.entries(actions).map(([text, act]) => {
    const button = Object.assign(P.element("button", "", parent, { type: "button" }), { textContent: text });
    button.addEventListener("click", () => {
      then?.();
      act();
    });
    return button;
  });

  /** @param {keyof typeof STATES} state */
  function showState(state) {
    box.dataset.state = state;
    line.textContent = STATES[state];
    if (bringBack) bringBack.hidden = !earlier;
  }

  /** @type {(kind: string, text?: string, actions?: Actions) => void} Without text, take it away. */
  function notify(kind, text = "", actions = {}) {
    const old = notices.querySelector(`[data-kind=${kind}]`);
    if (["unkept", "tabs"].includes(kind) && old?.firstChild?.textContent === text) return;
    old?.remove();
    if (!text) return;
    const notice = P.element("div", "", notices, { "data-kind": kind, role: kind === "news" ? "status" : "alert" });
    P.element("span", "", notice).textContent = text;
    buttons(notice, actions, () => kind !== "unkept" && notice.remove());
    buttons(notice, { Close: () => { notice.hidden = true; } });
    if (kind === "news") setTimeout(() => notice.remove(), Object.keys(actions).length ? NOTICE_MS : NOTICE_MS / 3);
  }

  // Talking to Python and to the storage. Each job waits for the one before.

  /** @param {() => Promise<unknown>} job */
  function inTurn(job) {
    queue = queue.then(job).then(() => {}, (error) => refuse(`Your work cannot be kept: ${error}`));
  }

  /** @type {(request: { work?: string, [key: string]: unknown }) => Promise<string>} Resolves to the problem, if any. */
  const ask = (request) => new Promise((resolve) => {
    const ticket = String(Math.random());
    pending = { ticket, resolve };
    // A request is lost while the connection is down. A large one may only be slow to arrive.
    const send = (isFirst = false) => {
      if (pending?.ticket !== ticket) return;
      if (isFirst || !P.streamlitInternals.isRunning()) host.sendOnce({ ...request, ticket });
      setTimeout(send, RESEND_MS + (request.work?.length ?? 0) / SLOW_BYTES_PER_MS);
    };
    send(true);
  });

  /** @param {string} reason */
  function refuse(reason) {
    showState("unkept");
    notify("unkept", reason, { "Save my work": () => inTurn(save) });
  }

  // Bring `mine` up to date with Python, and the storage with `mine`.
  async function keep() {
    if (latest.refusal) return refuse(`Your work can be neither kept nor saved. ${latest.refusal}`);
    const lacking = () => P.storage.digestsIn(latest.parts).filter((digest) => !contents.has(digest));
    if (differing(mine, latest.parts).length && box.dataset.state === "kept") showState("saving");
    while (lacking().length && !latest.refusal && latest.visit === visit) await ask({ want: lacking() });
    if (lacking().length || latest.visit !== visit) return undefined;
    if (latest.losses > losses) {
      const replaced = picked(mine, differing(mine, latest.parts));
      const isLoss = Object.values(replaced).some(Boolean);
      if (isLoss) [earlier, isEarlierNew] = [replaced, true];
      if (isLoss) await P.storage.fill(contents, replaced).catch(() => {});
      notify("news", latest.loss[0], isLoss ? { Undo: () => inTurn(undo) } : {});
    }
    [mine, version, losses] = [latest.parts, latest.version, latest.losses];
    const needed = P.storage.digestsIn([mine, earlier]);
    for (const digest of contents.keys()) if (!needed.includes(digest)) contents.delete(digest);
    return isUnreadable ? showState("unkept") : store();
  }

  async function store() {
    /** @type {Parts} */
    let stored = {};
    try {
      const hasChanged = await P.storage.update(contents, (record) => {
        for (const name of differing(mine, base)) {
          const theirs = record.parts[name];
          const mayReplace = same(theirs, base[name]) || !(isMoreThanLink(theirs) || isMoreThanLink(mine[name]));
          if (mayReplace) record.parts = existing({ ...record.parts, [name]: mine[name] ?? null });
        }
        if (differing(mine, base).length) record.version = version;
        if (isEarlierNew) record.earlier = earlier;
        else ({ earlier } = record); // Another tab may have replaced it, and dropped its files.
        record.served = served ?? record.served;
        stored = record.parts;
      });
      if (hasChanged) otherTabs.postMessage(null);
    } catch {
      const reason = "This browser refuses to store your work, so it is lost when you reload or close the tab.";
      return Object.keys(mine).length ? refuse(reason) : showState("unkept");
    }
    [isEarlierNew, served] = [false, undefined];
    document.cookie = `paretoscope-work-${location.port}=1; path=/; samesite=strict; max-age=${Object.keys(stored).length ? YEAR_SECONDS : 0}`;
    const apart = differing(mine, stored);
    base = { ...mine, ...picked(base, apart) };
    notify("unkept");
    return meetOtherTabs(stored, apart.filter((name) => isMoreThanLink(stored[name]) || isMoreThanLink(mine[name])));
  }

  /** @type {(stored: Parts, names: string[]) => Promise<void>} These parts were changed in another tab. */
  async function meetOtherTabs(stored, names) {
    const unkept = names.filter((name) => !same(mine[name], base[name]));
    // Two tabs may well show two tables on purpose. There is only one tour, and a new part replaces nothing.
    const harmless = names.filter((name) => !unkept.includes(name) && (!mine[name] || name === "tour"));
    const disputed = names.filter((name) => !harmless.includes(name));
    /** @type {(parts: string[], winner: "ours" | "theirs") => Promise<void>} */
    const settle = async (parts, winner) => {
      const now = (await P.storage.read()).parts;
      if (parts === disputed) [earlier, isEarlierNew] = [picked(winner === "ours" ? now : mine, parts), true];
      await P.storage.fill(contents, picked(now, parts));
      if (winner === "theirs" && await open({ work: await documentOf(picked(now, parts)), only: parts })) return;
      base = { ...base, ...picked(now, parts) };
      await keep();
    };
    showState(disputed.length ? "unkept" : "kept");
    const what = new Intl.ListFormat("en").format(new Set(disputed.map((name) => name.replace(/ .*/, "").replace("environments", "environments’ data"))));
    const said = `Another tab has changed your ${what}, so the one that you see here is not being kept.`;
    notify("tabs", disputed.length ? said : "", {
      "Use the other tab’s": () => inTurn(() => settle(disputed, "theirs")),
      "Keep this tab’s": () => inTurn(() => settle(disputed, "ours")),
    });
    if (harmless.length && !document.hidden) await settle(harmless, "theirs");
  }

  /** @type {(request: Parameters<typeof ask>[0], name?: string) => Promise<string>} Have Python open some work. */
  async function open(request, name = "The work") {
    const state = /** @type {keyof typeof STATES} */ (box.dataset.state);
    showState("opening");
    const problem = await ask(request);
    showState(state);
    notify("problem", problem && `${name} was not opened, and nothing was replaced. ${problem}`);
    return problem;
  }

  // A session of Python's begins empty: after a reload, a restart of the server or a long sleep.
  /** @type {(reply: Paretoscope.WorkReply, address: string) => Promise<void>} */
  async function greet(reply, address) {
    const isReconnected = visit !== undefined;
    const navigation = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
    const request = { address, resumed: isReconnected || navigation?.type !== "navigate" };
    /** @type {Paretoscope.Stored} */
    const record = isReconnected ? { parts: mine } : await P.storage.read().catch(() => ({ parts: {} }));
    if (!isReconnected) [mine, base, earlier, version] = [record.parts, record.parts, record.earlier, record.version ?? latest.version];
    [visit, losses] = [reply.work.visit, 0];
    const file = isReconnected || record.served?.start === reply.served?.start ? null : reply.served;
    const hasWork = Object.keys(mine).length > 0;
    // The same command, given again, must not take away what she has done since.
    const opensFile = file && !(hasWork && file.digest === record.served?.digest);
    served = file ?? undefined;
    if (hasWork || opensFile || isReconnected || reply.isWaiting) {
      const work = opensFile ? { served: true, resumed: false } : { work: await documentOf(mine) };
      const answered = ask({ ...request, ...work });
      setTimeout(() => reply.later.forEach(host.load), 20);
      const problem = await answered;
      if (problem && latest.visit === visit) {
        isUnreadable = true;
        const kept = await documentOf(mine);
        notify("unkept", `The work in this browser cannot be opened, and nothing new is kept until you forget it. ${problem}`, {
          "Save it as a file": () => download(kept),
          "Forget it": () => inTurn(forget),
        });
      }
    }
    if (file && !opensFile) {
      notify("news", `This is your work as you left it, since “${file.name}” was opened here before.`, {
        "Open the file afresh": () => inTurn(() => open({ served: true })),
      });
    }
    await keep();
  }

  // Her buttons.

  /** @param {string} text */
  function download(text) {
    P.download(`my-work-${new Date().toLocaleDateString("sv")}${SUFFIX}`, new Blob([text], { type: "application/json" }));
  }

  async function save() {
    // Words that were typed just before the click reach Python first.
    if (P.streamlitInternals.isConnected()) await ask({});
    await keep();
    if (!latest.refusal) download(await documentOf(mine));
  }

  /** @param {File | undefined} file */
  function openFile(file) {
    if (!file) return;
    if (file.size > MAX_BYTES) notify("problem", `“${file.name}” is too large to be saved work. Nothing was replaced.`);
    else inTurn(async () => open({ work: await file.text(), name: file.name }, `“${file.name}”`));
  }

  async function undo() {
    if (!earlier) return;
    const names = Object.keys(earlier);
    const current = picked(mine, names);
    if (await open({ work: await documentOf(earlier), only: names })) return;
    [earlier, isEarlierNew] = [Object.values(current).some(Boolean) ? current : undefined, true];
    await keep();
  }

  // Every tab forgets, or the next person at this computer would find the work in another.
  async function forget(isAskedHere = true) {
    const work = await documentOf(mine);
    if (isAskedHere) {
      await P.storage.update(contents, (record) => Object.assign(record, { parts: {}, earlier: undefined })).catch(() => {});
      otherTabs.postMessage(FORGET);
    }
    [mine, base, earlier, isEarlierNew, isUnreadable] = [{}, {}, undefined, false, false];
    P.place.clear();
    history.replaceState(history.state, "", location.pathname);
    await open({ work: await documentOf({}) });
    await keep();
    notify("news", "This browser has forgotten your work.", isAskedHere ? { Undo: () => inTurn(() => open({ work })) } : {});
  }

  const [, , , bringBack] = buttons(P.element("div", "", box), {
    "Save my work": () => inTurn(save),
    "Open saved work": () => chooser.click(),
    "Forget my work": () => inTurn(forget),
    "Bring back what was replaced": () => inTurn(undo),
  });
  showState("opening");
  chooser.addEventListener("change", () => {
    openFile(chooser.files?.[0]);
    chooser.value = "";
  });

  // Saved work may be dropped anywhere on any page.
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault(); // The browser would leave the page to show the file.
    if (!file?.name.endsWith(SUFFIX)) return;
    event.stopPropagation();
    event.target?.dispatchEvent(new DragEvent("dragleave", { bubbles: true }));
    openFile(file);
  }, { capture: true });

  // Streamlit sends a text only when its field is left.
  addEventListener("input", ({ target }) => { isTyping = target instanceof HTMLTextAreaElement; });
  addEventListener("focusout", () => { isTyping = false; });
  addEventListener("beforeunload", (event) => {
    const parts = isUnreadable || !latest ? {} : latest.parts;
    if (isTyping || differing(parts, base).some((name) => isMoreThanLink(parts[name]))) event.preventDefault();
  });

  otherTabs.addEventListener("message", ({ data }) => visit && inTurn(data === FORGET ? () => forget(false) : keep));
  document.addEventListener("visibilitychange", () => visit && !document.hidden && inTurn(keep));

  P.describeWork = (description) => {
    if (description.visit !== latest?.visit || description.serial <= latest.serial) return;
    const isNews = !same({ ...description, serial: 0 }, { ...latest, serial: 0 });
    latest = description;
    if (pending?.ticket === latest.ticket) {
      pending.resolve(latest.problem);
      pending = undefined;
    }
    if (isNews) inTurn(keep);
  };

  (P.receivers ??= {}).work = (parent, /** @type {Paretoscope.WorkReply} */ reply, given) => {
    host = given;
    if (box.parentElement !== parent) parent.append(box);
    for (const [digest, text] of Object.entries(reply.contents ?? {})) contents.set(digest, text);
    if (isNew(reply.refused)) notify("problem", reply.refused?.text);
    if (reply.download && isNew(reply.download)) {
      P.download(reply.download.name, new Blob([reply.download.text]));
      inTurn(() => ask({})); // Python may then drop it.
    }
    if (reply.work.visit === latest?.visit) return P.describeWork(reply.work);
    // A new session starts from the link that first opened the page. The address as last written is newer.
    const first = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href);
    const written = latest ? P.lastAddress : first;
    const address = written?.pathname === location.pathname ? written.search : location.search;
    latest = reply.work;
    pending?.resolve("The connection was lost. Try again.");
    pending = undefined;
    return inTurn(() => greet(reply, address));
  };
})();
