// One control for each kind of setting. `P.buildControl` returns { box, show(value, followed, stops) }.
// `followed` means that the frame chose the value, and `stops` are those that the frame leaves a slider.
// A control reports through `user.change(value, held)`, `user.release()` and `user.activate()`.
(() => {
  const P = window.Paretoscope;
  const KEY_PAUSE_MS = 300;
  let serial = 0;

  // The index of the stop that is nearest to the value.
  const nearest = (stops, value) => stops.reduce(
    (best, stop, at) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? at : best), 0);
  const format = (value, digits) => String(Number(value.toPrecision(digits)));

  // A typed number, or NaN. A comma separates thousands in "1,000", and is the decimal mark in "0,125".
  function parseTyped(typed) {
    const text = typed.trim().replace(/,(?=\d{3}\b)(?<=[1-9]\d*,)/g, "").replace(",", ".");
    return text ? Number(text) : NaN;
  }

  function slider(spec, box, user) {
    const id = `ps-control-${serial++}`;
    const name = P.plainText(spec.label);
    const head = P.element("div", "ps-control-head", box);
    P.write(P.element("label", "ps-label", head, { for: id }), spec.label);
    const typed = P.element("input", "ps-value", head, {
      type: "text", inputmode: "decimal", "aria-label": `${name}, typed`, autocomplete: "off",
    });
    const range = P.element("input", "", box, { id, type: "range", "aria-label": name });
    let stops;
    let isEven;
    // Uneven stops are stepped through by position; even ones keep their real values.
    const setStops = (offered) => {
      if (String(offered) === String(stops)) return;
      stops = offered;
      const step = stops.length > 1 ? Number((stops[1] - stops[0]).toPrecision(10)) : 1;
      isEven = stops.every((stop, at) => Math.abs(stop - stops[0] - at * step) < step * 1e-6);
      Object.assign(range, isEven ? { min: stops[0], max: stops.at(-1), step } : { min: 0, max: stops.length - 1, step: 1 });
    };
    setStops(spec.stops);
    const current = () => (isEven ? stops[nearest(stops, +range.value)] : stops[+range.value]);
    let pointerDown = false;
    let releaseTimer;
    let shown = "";

    const show = (value, followed, offered = spec.stops) => {
      setStops(offered);
      const at = nearest(stops, value);
      range.value = isEven ? stops[at] : at;
      range.style.setProperty("--filled", `${(100 * at) / Math.max(stops.length - 1, 1)}%`);
      shown = format(value, followed && !Number.isInteger(value) ? 3 : 10);
      range.setAttribute("aria-valuetext", shown);
      if (document.activeElement !== typed) typed.value = shown;
      box.classList.toggle("ps-follows", followed);
    };
    for (const type of ["pointerenter", "focus"]) range.addEventListener(type, user.activate);
    range.addEventListener("pointerdown", () => {
      pointerDown = true;
      clearTimeout(releaseTimer);
      const lifted = new AbortController();
      const lift = () => {
        lifted.abort();
        pointerDown = false;
        user.release();
      };
      for (const type of ["pointerup", "pointercancel", "blur"]) {
        window.addEventListener(type, lift, { signal: lifted.signal });
      }
    });
    range.addEventListener("input", () => {
      user.change(current(), true);
      clearTimeout(releaseTimer);
      // The keyboard has no release, so a pause in the presses stands for one.
      if (!pointerDown) releaseTimer = setTimeout(user.release, KEY_PAUSE_MS);
    });
    typed.addEventListener("focus", () => typed.select());
    typed.addEventListener("keydown", (event) => { if (event.key === "Enter") typed.blur(); });
    typed.addEventListener("change", () => {
      const value = parseTyped(typed.value);
      if (Number.isFinite(value)) user.change(value, false);
      typed.value = shown;
    });
    return show;
  }

  function menu(spec, box, user) {
    const id = `ps-control-${serial++}`;
    P.write(P.element("label", "ps-label", box, { for: id }), spec.label);
    const select = P.element("select", "", box, { id });
    for (const [value, label] of spec.options) select.append(new Option(label, value));
    select.addEventListener("change", () => user.change(select.value, false));
    return (value) => { if (select.value !== value) select.value = value; };
  }

  function buttons(spec, box, user) {
    const name = `ps-control-${serial++}`;
    P.write(P.element("span", "ps-label", box), spec.label);
    const group = P.element("div", "ps-buttons", box, {
      role: "radiogroup", "aria-label": P.plainText(spec.label),
    });
    const radios = spec.options.map(([value, label]) => {
      const wrap = P.element("label", "", group);
      const radio = P.element("input", "", wrap, { type: "radio", name, value });
      P.element("span", "", wrap).textContent = label;
      radio.addEventListener("change", () => user.change(value, false));
      return radio;
    });
    return (value) => radios.forEach((radio) => { radio.checked = radio.value === value; });
  }

  function several(spec, box, user) {
    Object.assign(box, { role: "group", ariaLabel: P.plainText(spec.label) });
    P.write(P.element("span", "ps-label", box), spec.label);
    const ticks = spec.options.map(([value, label, colour]) => {
      const chip = P.element("label", "ps-chip", box);
      if (colour) chip.style.cssText = `--light: ${colour}; --dark: ${user.darkColours[colour] ?? colour}`;
      const tick = P.element("input", "", chip, { type: "checkbox", value });
      chip.append(label);
      tick.addEventListener("change", () => user.change(tickedValues(), false));
      return tick;
    });
    const tickedValues = () => ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    return (values) => ticks.forEach((tick) => { tick.checked = values.includes(tick.value); });
  }

  function tabs(spec, box, user) {
    box.classList.add("ps-tabs");
    const showTab = buttons({ ...spec, options: spec.options.slice(0, spec.tabs) }, box, user);
    const more = spec.options.slice(spec.tabs);
    const showMore = menu({ ...spec, label: "More pictures", options: [["", "More pictures"], ...more] }, box, user);
    box.querySelector("option").hidden = true;
    return (value) => {
      showTab(value);
      showMore(more.some(([key]) => key === value) ? value : "");
    };
  }

  function search(spec, box, user) {
    const id = `ps-control-${serial++}`;
    P.write(P.element("label", "ps-label", box, { for: id }), spec.label);
    const input = P.element("input", "", box, { id, type: "search", placeholder: "Part of a name", autocomplete: "off" });
    input.addEventListener("input", () => user.change(input.value, false));
    input.addEventListener("keydown", (event) => { if (event.key === "Enter") input.blur(); });
    return (value) => { if (document.activeElement !== input) input.value = value; };
  }

  function choice(spec, box, user) {
    if (spec.tabs) return tabs(spec, box, user);
    return spec.menu ? menu(spec, box, user) : buttons(spec, box, user);
  }

  const KINDS = { slider, several, choice, search };

  // Settings of other kinds are set in a figure, and have no control.
  P.buildControl = (spec, user) => {
    if (!KINDS[spec.kind]) return null;
    const box = P.element("div", `ps-control ps-${spec.kind}`, null, { "data-key": spec.key });
    if (spec.help) box.title = spec.help;
    return { box, show: KINDS[spec.kind](spec, box, user) };
  };
})();
