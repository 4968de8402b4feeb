// A formula on a slide. Presentation programs cannot draw MathML, so the browser lays it out, and its
// letters and rules are copied into plain SVG.
(() => {
  const P = window.Paretoscope;
  const FAMILY = "'Times New Roman', Times, serif";
  const ruler = document.createElement("canvas").getContext("2d");

  function letters(token) {
    const { fontSize } = getComputedStyle(token);
    const isItalic = token.matches("mi:not([mathvariant=normal])") && [...token.textContent].length === 1;
    // MathML gives a token the box of its ink, from which its baseline follows.
    ruler.font = `${isItalic ? "italic " : ""}${fontSize} ${FAMILY}`;
    const { left, right, bottom } = token.getBoundingClientRect();
    const y = bottom - ruler.measureText(token.textContent).actualBoundingBoxDescent;
    const attributes = { x: (left + right) / 2, y, "text-anchor": "middle", "font-size": fontSize, "font-style": isItalic ? "italic" : "normal" };
    return { tag: "text", attributes, text: token.textContent };
  }

  // The bar of a fraction, or the sign of a root.
  function rule(part, size) {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const [first, second] = [...part.children].map((child) => child.getBoundingClientRect());
    const d = part.localName === "mfrac"
      ? `M${left} ${(first.bottom + second.top) / 2}H${right}`
      : `M${left} ${(top + bottom) / 2}L${(left + first.left) / 2} ${bottom}L${first.left} ${top}H${right}`;
    return { tag: "path", attributes: { d, fill: "none", stroke: "currentColor", "stroke-width": size / 20 } };
  }

  // Like a paragraph of slide.js, the result has a `height`, and `draw(parent, x, y)`.
  P.formulaForSlide = (mathml, width, size) => {
    const box = P.element("div", "", document.body, { style: `position: fixed; left: -9999px; top: 0; font-size: ${size}px` });
    box.innerHTML = mathml;
    box.firstChild.style.fontFamily = FAMILY;
    const whole = box.getBoundingClientRect();
    const shapes = [
      ...[...box.querySelectorAll("mi, mn, mo, mtext")].map(letters),
      ...[...box.querySelectorAll("mfrac, msqrt")].map((part) => rule(part, size)),
    ];
    box.remove();
    const scale = Math.min(1, width / whole.width);
    const draw = (parent, x, y) => {
      const transform = `translate(${x} ${y + size / 4}) scale(${scale}) translate(${-whole.left} ${-whole.top})`;
      const group = P.addSvg(parent, "g", { transform, "font-family": FAMILY });
      for (const { tag, attributes, text = "" } of shapes) P.addSvg(group, tag, attributes).textContent = text;
    };
    return { height: scale * whole.height + size / 2, draw };
  };
})();
