// The words beside a picture, its exercise, and the buttons that lead on (see ui/guide.py).
(() => {
  const P = window.Paretoscope;

  function button(parent, className, text, act) {
    const made = P.element("button", className, parent, { type: "button" });
    made.textContent = text;
    made.addEventListener("click", act);
    return made;
  }

  P.Guide = class {
    constructor(view, side, dock) {
      this.view = view;
      this.words = P.element("div", "ps-words", null);
      this.exercise = P.element("div", "ps-exercise", null);
      side.prepend(this.words, this.exercise);
      this.buttons = P.element("nav", "ps-steps", dock, { "aria-label": "Steps" });
    }

    // `go(index)` opens another step. `all` opens the full view, if there is one.
    show(guide, { go, all } = {}) {
      Object.assign(this, { go, all });
      this.view.root.classList.toggle("ps-guided", Boolean(guide));
      const content = JSON.stringify([guide, this.view.isDark()]);
      if (content === this.content) return;
      const isNewStep = this.guide && guide && this.guide.index !== guide.index;
      const hadFocus = this.buttons.querySelector(":focus")?.dataset.name;
      Object.assign(this, { content, guide, wantedIndex: guide?.index });
      for (const box of [this.words, this.exercise, this.buttons]) box.replaceChildren();
      if (!guide) return;
      const shown = this.view.isDark() ? P.darken(guide, this.view.darkColours) : guide;
      this.writeWords(shown);
      if (shown.exercise) this.writeExercise(shown.exercise);
      this.writeButtons(shown);
      if (hadFocus) this.buttons.querySelector(`[data-name=${hadFocus}]`)?.focus({ preventScroll: true });
      // On a phone the words of the new step would otherwise be above the screen.
      if (isNewStep) this.words.scrollIntoView({ block: "nearest" });
    }

    // Write the words again, as after a change of theme.
    refresh() {
      if (this.guide) this.show(this.guide, this);
    }

    // Presses made before the next step arrives add up.
    step(by) {
      const { titles, onward } = this.guide;
      this.open(Math.min(Math.max(this.wantedIndex + by, 0), titles.length - (onward ? 0 : 1)));
    }

    open(index) {
      if (index === this.wantedIndex) return;
      this.view.lecture.stop();
      this.wantedIndex = index;
      this.go(index);
    }

    writeWords({ titles, index, paragraphs, formula, source }) {
      const head = P.element("div", "ps-words-head", this.words);
      const dots = P.element("div", "ps-dots", head);
      titles.forEach((title, at) => {
        const dot = button(dots, "ps-dot", String(at + 1), () => this.open(at));
        Object.assign(dot, { title, ariaLabel: `Step ${at + 1}: ${title}`, ariaCurrent: at === index ? "step" : null });
      });
      P.element("h2", "ps-step-title", this.words).textContent = titles[index];
      for (const paragraph of paragraphs) P.write(P.element("p", "", this.words), paragraph);
      // A formula comes from our own lessons, and never from a user.
      if (formula) P.element("div", "ps-formula", this.words).innerHTML = formula;
      if (source) {
        const mark = P.element("a", "ps-source", head, { href: source.href, target: "_blank", title: source.note });
        mark.textContent = source.label;
      }
    }

    writeExercise({ question, predictions, outcome, explanation, setting }) {
      P.write(P.element("p", "ps-question", this.exercise), question);
      const choices = P.element("div", "ps-predictions", this.exercise);
      const verdict = P.element("p", "ps-verdict", this.exercise, { role: "status" });
      const answer = (guess) => {
        for (const [at, [key, text]] of predictions.entries()) {
          const mark = key === outcome ? "right" : key === guess ? "wrong" : "";
          const choice = choices.children[at];
          Object.assign(choice, { disabled: true, textContent: `${{ right: "✓ ", wrong: "✕ " }[mark] ?? ""}${text}` });
          choice.dataset.mark = mark;
        }
        P.write(verdict, `<b>${guess === outcome ? "Right." : "Not quite."}</b> ${explanation}`);
        verdict.scrollIntoView({ block: "nearest" });
        this.view.user.change(setting, false);
      };
      for (const [key, text] of predictions) button(choices, "ps-action", text, () => answer(key));
    }

    writeButtons({ titles, index, onward }) {
      const add = (name, className, text, act) => {
        const made = button(this.buttons, `ps-action ${className}`, text, act);
        made.dataset.name = name;
        return made;
      };
      if (this.all) add("all", "ps-quiet-action", "All controls", () => this.all());
      add("back", "ps-back", "Back", () => this.step(-1)).disabled = index === 0;
      const isLast = index === titles.length - 1;
      add("next", "ps-next", isLast && onward ? `Next: ${onward}` : "Next", () => this.step(1)).disabled = isLast && !onward;
    }
  };
})();
