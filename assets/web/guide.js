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

    get isTour() {
      return typeof this.guide?.tour === "string";
    }

    // Whether a stop keeps the control with this key out of sight.
    hides(key) {
      return Boolean(this.guide?.controls) && !this.showsAll && !this.guide.controls.includes(key);
    }

    toggleControls() {
      this.showsAll = !this.showsAll;
      this.view.showValues(this.view.values);
      this.buttons.querySelector("[data-name=all]")?.setAttribute("aria-pressed", this.showsAll);
    }

    // `go(index)` opens another step. Each of the other actions is optional: `all` opens the full view,
    // `leave` ends a tour, and `restart` returns to the step's own setting.
    show(guide, { go, all, leave, restart } = {}) {
      Object.assign(this, { go, all, leave, restart });
      this.view.root.classList.toggle("ps-guided", Boolean(guide));
      this.view.root.classList.toggle("ps-wide", Boolean(guide?.wide));
      const content = JSON.stringify([guide, this.view.isDark()]);
      if (content === this.content) return;
      const isNewStep = this.content && this.guide?.index !== guide?.index;
      const hadFocus = this.buttons.querySelector(":focus")?.dataset.name;
      // While further presses are on their way, an arriving step must not undo their count.
      if (!this.isOnItsWay || guide?.index === this.wantedIndex) Object.assign(this, { wantedIndex: guide?.index, isOnItsWay: false });
      Object.assign(this, { content, guide, showsAll: false });
      for (const box of [this.words, this.exercise, this.buttons]) box.replaceChildren();
      this.view.root.classList.toggle("ps-tour", this.isTour);
      // On a phone the top of what comes next would otherwise be above the screen.
      if (isNewStep) this.view.root.scrollIntoView({ block: "start" });
      if (!guide) return;
      const shown = this.view.isDark() ? P.darken(guide, this.view.darkColours) : guide;
      this.writeWords(shown);
      if (shown.exercise) this.writeExercise(shown.exercise);
      this.writeButtons(shown);
      if (hadFocus) this.buttons.querySelector(`[data-name=${hadFocus}]`)?.focus({ preventScroll: true });
      if (!isNewStep) return;
      this.view.activeKey = this.view.movedKey = undefined;
      // A slider that kept the focus would take the arrow keys that are meant for the next step.
      if (this.view.bar.contains(document.activeElement)) document.activeElement.blur();
      this.words.parentElement.scrollTop = 0;
    }

    resetExercise() {
      const question = this.guide?.exercise?.question;
      if (P.place.get(question) === undefined) return;
      P.place.set(question, undefined);
      this.content = "";
      this.refresh();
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
      Object.assign(this, { wantedIndex: index, isOnItsWay: true });
      this.go(index);
    }

    writeWords({ titles, index, paragraphs, formula, source }) {
      const head = P.element("div", "ps-words-head", this.words);
      const dots = P.element("div", "ps-dots", head);
      dots.hidden = titles.length === 1;
      if (this.isTour) dots.textContent = `${index + 1} of ${titles.length} · ${this.guide.tour}`;
      else titles.forEach((title, at) => {
        const dot = button(dots, "ps-dot", String(at + 1), () => this.open(at));
        Object.assign(dot, { title, ariaLabel: `Step ${at + 1}: ${title}`, ariaCurrent: at === index ? "step" : null });
      });
      P.element("h2", "ps-step-title", this.words).textContent = titles[index];
      const said = P.element("div", "ps-said", this.words);
      said.style.setProperty("--rows", Math.ceil(paragraphs.length / (paragraphs.length > 8 ? 3 : 2)));
      for (const paragraph of paragraphs) P.write(P.element("p", /^(•|\d\d?[.)]) /.test(paragraph) ? "ps-item" : "", said), paragraph);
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
      const showAnswer = (guess) => {
        for (const [at, [key, text]] of predictions.entries()) {
          const mark = key === outcome ? "right" : key === guess ? "wrong" : "";
          const choice = choices.children[at];
          Object.assign(choice, { disabled: true, textContent: `${{ right: "✓ ", wrong: "✕ " }[mark] ?? ""}${text}` });
          choice.dataset.mark = mark;
        }
        P.write(verdict, `<b>${guess === outcome ? "Right." : "Not quite."}</b> ${explanation}`);
      };
      const answer = (guess) => {
        P.place.set(question, guess);
        showAnswer(guess);
        verdict.scrollIntoView({ block: "nearest" });
        this.view.user.change(setting, false);
      };
      for (const [key, text] of predictions) button(choices, "ps-action", text, () => answer(key));
      // A step keeps its settings while she is away, and so its answer. A stop starts afresh.
      if (!this.restart && P.place.get(question) !== undefined) showAnswer(P.place.get(question));
    }

    writeButtons({ titles, index, onward, controls }) {
      const add = (name, className, text, act) => {
        const made = button(this.buttons, `ps-action ${className}`, text, act);
        made.dataset.name = name;
        return made;
      };
      if (this.all) add("all", "ps-quiet-action", "All controls", () => this.all());
      if (this.leave) add("leave", "ps-quiet-action", "Leave the tour", () => this.leave());
      const hasMore = controls && this.view.controls.some(({ spec }) => !controls.includes(spec.key));
      if (hasMore) add("all", "ps-quiet-action", "All controls", () => this.toggleControls()).title = "Show or hide the other controls (A)";
      if (titles.length === 1 && !onward) return;
      add("back", "ps-back", "Back", () => this.step(-1)).disabled = index === 0;
      const isLast = index === titles.length - 1;
      add("next", "ps-next", isLast && onward ? `Next: ${onward}` : "Next", () => this.step(1)).disabled = isLast && !onward;
    }
  };
})();
