"""Read the LaTeX in one cell as plain text.

pylatexenc 2.11 was tried instead. It was 22 times slower on a column of scores, and it does not
expand a document's own commands, so that `\\res{85}{3}` silently became 853.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import islice

from .scripts import BOUNDARY, COMMAND, END, LOWERED, RAISED, resolve_markers

_TOKEN = re.compile(r"\\[A-Za-z@]++\*?+|\\.|#\d|.", re.DOTALL)
_MARKUP = re.compile(r"[\\{}$~^]|--")
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|def)\*?+\s*+\{?+\\([A-Za-z]++)\}?+"
    r"\s*+(?:\[(\d)\]|((?:#\d)*+))\s*+(?=\{)"
)
_MAX_LENGTH = 4_000
_MAX_DEPTH = 40
_MAX_DEFINITIONS = 2_000
_MAX_OPTION_TOKENS = 60
_SYMBOLS = {
    **dict(
        pair.split(":")
        for pair in """pm:± textpm:± mp:∓ times:× texttimes:× cdot:· downarrow:↓ uparrow:↑
        Downarrow:↓ Uparrow:↑ textdownarrow:↓ textuparrow:↑ rightarrow:→ to:→ leftarrow:←
        blacktriangledown:▼ blacktriangle:▲ dagger:† dag:† textdagger:† ddagger:‡ ddag:‡ ast:*
        star:* S:§ sim:~ approx:≈ le:≤ leq:≤ ge:≥ geq:≥ textless:< textgreater:> infty:∞ ell:ℓ
        checkmark:✓ cmark:✓ xmark:✗ textendash:– textemdash:— textminus:− textunderscore:_
        textbackslash:\\ textasciitilde:~ textasciicircum:^ textbar:| ldots:… dots:… ss:ß o:ø l:ł
        ae:æ i:i circ:° percent:% textdollar:$ lambda:λ varepsilon:ε %:% &:& _:_ #:# $:$ {:{ }:}
        """.split()  # noqa: SIM905
    ),
    **dict.fromkeys(["\\", " ", "\n", ",", ";", ":", "quad", "qquad", "newline", "par"], " "),
}
_ACCENTS = dict(zip("'`^\"~cv", "\u0301\u0300\u0302\u0308\u0303\u0327\u030c", strict=True))
# How many arguments of a command are dropped. Whatever follows them is read as text.
_DROPPED_ARGUMENTS = {
    name: count
    for count, names in enumerate(
        [
            """textbf textit textsc texttt textrm textsf textsl textup textnormal text emph underline
            uline ul mathbf mathrm mathit mathsf mathtt mathcal mathbb boldsymbol bm pmb mbox fbox
            bf it em sc tt rm sf bfseries itshape scshape ttfamily normalfont boldmath tiny small
            scriptsize footnotesize normalsize large Large scriptstyle scriptscriptstyle centering
            displaystyle textstyle raggedright raggedleft arraybackslash makecell thead shortstack
            ensuremath num tablenum SI si url xspace hfill left right strut relax protect makebox
            footnotemark hline toprule midrule bottomrule hdashline addlinespace noindent hl""",
            """cite citep citet citealp citeyear citeyearpar parencite autocite footnote label ref
            tablefootnote color textcolor cellcolor rowcolor colorbox href phantom hphantom vphantom
            hspace vspace rotatebox scalebox raisebox parbox includegraphics end cline SetCell""",
            "resizebox rule fontsize multicolumn multirow setlength",
        ]
    )
    for name in names.split()
}
_SCRIPTS = {"^": RAISED, "_": LOWERED, "\\textsuperscript": RAISED, "\\tnote": RAISED}
_SCRIPTS["\\textsubscript"] = LOWERED


def group_end(text: str, start: int) -> int:
    """Find where the brace group that opens at `start` in `text` ends, or else return `start`."""
    depth = 0
    for match in re.compile(r"\\.|[{}]").finditer(text, start, start + _MAX_LENGTH):
        depth += (match[0] == "{") - (match[0] == "}")
        if depth == 0:
            return match.end()
    return start


@dataclass
class Commands:
    """The commands of one document.

    `defined` maps the name of each of its own to the number of arguments and the body. `unknown`
    collects, in order, those that were met and not understood.
    """

    defined: dict[str, tuple[int, str]] = field(default_factory=dict)
    unknown: dict[str, None] = field(default_factory=dict)


def find_commands(text: str) -> dict[str, tuple[int, str]]:
    """Find the commands that the document `text` defines, for `Commands.defined`."""
    defined = {}
    for match in islice(_DEFINITION.finditer(text), _MAX_DEFINITIONS):
        count = int(match[2]) if match[2] else len(match[3]) // 2
        defined[match[1]] = count, text[match.end() : group_end(text, match.end())]
    return defined


def latex_text(cell: str, commands: Commands) -> str:
    r"""Return what a reader of the typeset `cell` would see, given the document's `commands`.

    >>> latex_text(r"\textbf{85.2}$_{\pm 0.3}$", Commands())
    '85.2 ± 0.3'
    """
    return resolve_markers(marked_latex_text(cell, commands))


def marked_latex_text(cell: str, commands: Commands) -> str:
    """Like `latex_text`, but with the markers of scripts.py left in for further reading."""
    if len(cell) > _MAX_LENGTH or not _MARKUP.search(cell):
        return cell
    reader = _Reader(commands, budget=200 + 20 * len(cell))
    text = reader.read(_TOKEN.findall(cell)[::-1], 0)
    if reader.budget < 0:
        return cell
    return text.replace("---", "—").replace("--", "–")


@dataclass
class _Reader:
    """Reads a reversed list of tokens. `budget` stops commands that call themselves for ever."""

    commands: Commands
    budget: int
    is_math: bool = False

    def read(self, tokens: list[str], depth: int) -> str:
        parts = []
        if depth > _MAX_DEPTH:
            self.budget = -1
        while tokens and self.budget >= 0:
            self.budget -= 1
            token = tokens.pop()
            if token in ("$", "\\(", "\\)"):
                self.is_math = not self.is_math
            elif token in _SCRIPTS and (token != "_" or self.is_math or tokens[-1:] == ["{"]):
                parts.append(_SCRIPTS[token] + self.read(_argument(tokens), depth + 1) + END)
            elif token[0] == "\\":
                parts.append(self._command(token[1:].rstrip("*"), tokens, depth + 1))
            elif token in ("{", "}"):
                parts.append(BOUNDARY)
            else:
                parts.append(" " if token == "~" else token)
        return "".join(parts)

    def _command(self, name: str, tokens: list[str], depth: int) -> str:
        if name in _SYMBOLS:
            return _SYMBOLS[name]
        if name in self.commands.defined:
            self._expand(name, tokens)
            return ""
        if name in _ACCENTS:
            letter = self.read(_argument(tokens), depth).replace(BOUNDARY, "")
            return unicodedata.normalize("NFC", letter + _ACCENTS[name])
        if name == "begin" or name in _DROPPED_ARGUMENTS:
            for _ in range(_DROPPED_ARGUMENTS.get(name, 2)):
                _skip_options(tokens)
                _argument(tokens)
            if name != "end":
                _skip_options(tokens)
            return ""
        if name.isdigit():
            return f"\\{name}"  # This is a typing error, and dropping it would change the number.
        if not name.isalpha():
            return ""
        case = "SMALL" if name.islower() else "CAPITAL"
        try:
            return unicodedata.lookup(f"GREEK {case} LETTER {name}")
        except KeyError:
            return self._unknown_command(name, tokens, depth)

    def _expand(self, name: str, tokens: list[str]) -> None:
        """Replace the arguments of one of the document's own commands by its body."""
        count, body = self.commands.defined[name]
        values = {f"#{i + 1}": ["}", *_argument(tokens), "{"] for i in range(count)}
        for token in reversed(_TOKEN.findall(body)):
            self.budget -= len(values.get(token, ""))
            if self.budget >= 0:
                tokens.extend(values.get(token, [token]))

    def _unknown_command(self, name: str, tokens: list[str], depth: int) -> str:
        """Keep the command's arguments, set apart. One without any probably stands for a name."""
        self.commands.unknown["\\" + name] = None
        arguments = []
        while tokens and tokens[-1] == "{":
            arguments.append(self.read(_argument(tokens), depth))
        if any(arguments):
            return f" {' ; '.join(arguments)} "
        # Before a hyphen it begins a name such as \ours-7B, which must not become the number −7B.
        return name if tokens[-1:] == ["-"] else COMMAND + name + END


def _argument(tokens: list[str]) -> list[str]:
    """Take the next token, or the inside of the next group."""
    while tokens and tokens[-1].isspace():
        tokens.pop()
    if not tokens or tokens[-1] != "{":
        return [tokens.pop()] if tokens else []
    tokens.pop()
    inner, depth = [], 1
    while tokens:
        token = tokens.pop()
        depth += (token == "{") - (token == "}")
        if not depth:
            break
        inner.append(token)
    return inner[::-1]


def _skip_options(tokens: list[str]) -> None:
    """Take any optional arguments in square brackets."""
    while tokens and tokens[-1] == "[" and "]" in tokens[-_MAX_OPTION_TOKENS:]:
        while tokens.pop() != "]":
            pass
