// Elements, markup and the theme's colours: the small things that the other scripts share.
(() => {
  const P = (window.Paretoscope ??= {});
  const KEEP_DOWNLOAD_MS = 60000;
  const TAGS = new Set(["B", "I", "SUB", "SUP", "BR", "SPAN", "DFN", "SMALL"]);

  P.element = (tag, className, parent, attributes = {}) => {
    const made = document.createElement(tag);
    if (className) made.className = className;
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    parent?.append(made);
    return made;
  };

  // Only a few tags and a colour or a term's meaning are copied, so even text that was not escaped cannot run or fetch anything.
  const copyInto = (target, source) => {
    for (const node of source.childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE && TAGS.has(node.tagName)) {
        const copy = P.element(node.tagName, "", target);
        if (node.style.color) copy.style.color = node.style.color;
        if (node.tagName === "DFN") {
          copy.tabIndex = 0;
          copy.setAttribute("aria-description", node.title);
        }
        copyInto(copy, node);
      } else target.append(node.textContent);
    }
  };

  // Her place in the lessons: the steps that she left and her answers to exercises. It outlasts a
  // reload of this tab, unless the browser refuses to store.
  const PLACE = "paretoscope-place";
  let place = {};
  try { place = JSON.parse(sessionStorage.getItem(PLACE)) ?? {}; } catch { /* It starts empty. */ }
  const keepPlace = (next) => {
    place = next;
    try { sessionStorage.setItem(PLACE, JSON.stringify(place)); } catch { /* It lasts as long as the page. */ }
  };
  P.place = { get: (key) => place[key], set: (key, value) => keepPlace({ ...place, [key]: value }), clear: () => keepPlace({}) };

  P.parse = (markup) => Object.assign(document.createElement("template"), { innerHTML: markup }).content;
  P.plainText = (markup) => P.parse(markup).textContent;

  // Fill an element with markup, unless it holds that markup already.
  P.write = (target, markup) => {
    if (target.markup === markup) return target;
    target.markup = markup;
    target.replaceChildren();
    copyInto(target, P.parse(markup));
    return target;
  };

  P.escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

  // No two downloads of a page get the same name. Returns the name.
  const downloaded = new Map();
  P.download = (wanted, blob) => {
    downloaded.set(wanted, (downloaded.get(wanted) ?? 0) + 1);
    const name = downloaded.get(wanted) > 1 ? wanted.replace(/(?=\.\w+$)/, `-${downloaded.get(wanted)}`) : wanted;
    const href = URL.createObjectURL(blob);
    P.element("a", "", null, { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
    return name;
  };

  const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).join(",");

  // A copy of `frame` in the dark theme. Only colour fields and coloured spans change, never a name.
  P.darken = (frame, darkColours) => {
    const swaps = new Map(Object.entries(darkColours).flatMap(([light, dark]) => [
      [light, dark], [`rgba(${channels(light)}`, `rgba(${channels(dark)}`],
    ]));
    const swap = (text) => text.replace(/#[0-9a-f]{6}|rgba\(\d+,\d+,\d+/, (c) => swaps.get(c) ?? c);
    const walk = (value, isColour) => {
      if (typeof value === "string") {
        return isColour ? swap(value) : value.replace(/<span style="color:#[0-9a-f]{6}/g, swap);
      }
      if (Array.isArray(value)) return value.map((item) => walk(item, isColour));
      if (value === null || typeof value !== "object") return value;
      return Object.fromEntries(Object.entries(value).map(
        ([key, item]) => [key, walk(item, /colou?r(scale)?$/.test(key))],
      ));
    };
    return walk(frame, false);
  };
})();
