"""One LaTeX cell → plain text."""

import re
import unicodedata
from dataclasses import dataclass, field

from .scripts import COMMAND, END, LOWERED, RAISED, settle_scripts

_TOKEN = re.compile(r"\\[A-Za-z@]++\*?+|\\.|#\d|.", re.DOTALL)
_MARKUP = re.compile(r"[\\{}$~^]|--")
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|def)\*?+\s*+\{?+\\([A-Za-z]++)\}?+"
    r"\s*+(?:\[(\d)\]|((?:#\d)*+))\s*+(?=\{)"
)
_LONGEST = 4_000
_DEEPEST = 40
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
_DROPPED = {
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
    """Where the brace group that opens at `start` ends; `start` itself if not within reach."""
    depth = 0
    for match in re.compile(r"\\.|[{}]").finditer(text, start, start + _LONGEST):
        depth += (match[0] == "{") - (match[0] == "}")
        if depth == 0:
            return match.end()
    return start


@dataclass
class Commands:
    """A document's own commands (number of arguments, body), and those met but not understood."""

    defined: dict[str, tuple[int, str]] = field(default_factory=dict)
    unknown: dict[str, None] = field(default_factory=dict)


def find_commands(text: str) -> dict[str, tuple[int, str]]:
    """The commands that a document defines."""
    defined = {}
    for match, _ in zip(_DEFINITION.finditer(text), range(2_000), strict=False):
        count = int(match[2]) if match[2] else len(match[3]) // 2
        defined[match[1]] = count, text[match.end() : group_end(text, match.end())]
    return defined


def latex_text(cell: str, commands: Commands) -> str:
    r"""What a reader of the typeset cell would see.

    >>> latex_text(r"\textbf{85.2}$_{\pm 0.3}$", Commands())
    '85.2 ± 0.3'
    """
    if len(cell) > _LONGEST or not _MARKUP.search(cell):
        return " ".join(cell.split())
    reader = _Reader(commands, budget=200 + 20 * len(cell))
    text = reader.read(_TOKEN.findall(cell)[::-1], 0)
    if reader.budget < 0:
        return " ".join(cell.split())
    return settle_scripts(text.replace("---", "—").replace("--", "–"))


@dataclass
class _Reader:
    """Takes tokens from the end of a list. `budget` stops commands that call themselves."""

    commands: Commands
    budget: int
    is_math: bool = False

    def read(self, tokens: list[str], depth: int) -> str:
        parts = []
        if depth > _DEEPEST:
            self.budget = -1
        while tokens and self.budget >= 0:
            self.budget -= 1
            token = tokens.pop()
            if token in ("$", "\\(", "\\)"):
                self.is_math = not self.is_math
            elif token in _SCRIPTS and (token != "_" or self.is_math):
                parts.append(_SCRIPTS[token] + self.read(_argument(tokens), depth + 1) + END)
            elif token[0] == "\\":
                parts.append(self._command(token[1:].rstrip("*"), tokens, depth + 1))
            elif token not in ("{", "}"):
                parts.append(" " if token == "~" else token)
        return "".join(parts)

    def _command(self, name: str, tokens: list[str], depth: int) -> str:
        if name in _SYMBOLS:
            return _SYMBOLS[name]
        if name in self.commands.defined:
            count, body = self.commands.defined[name]
            values = {f"#{i + 1}": ["}", *_argument(tokens), "{"] for i in range(count)}
            for token in reversed(_TOKEN.findall(body)):
                self.budget -= len(values.get(token, ""))
                if self.budget >= 0:
                    tokens.extend(values.get(token, [token]))
            return ""
        if name in _ACCENTS:
            return unicodedata.normalize(
                "NFC", self.read(_argument(tokens), depth) + _ACCENTS[name]
            )
        if name == "begin" or name in _DROPPED:
            for _ in range(_DROPPED.get(name, 2)):
                _skip_options(tokens)
                _argument(tokens)
            if name != "end":
                _skip_options(tokens)
            return ""
        if not name.isalpha():
            return ""
        try:
            return unicodedata.lookup(
                f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}"
            )
        except KeyError:
            self.commands.unknown["\\" + name] = None
        arguments = []
        while tokens and tokens[-1] == "{":
            arguments.append(self.read(_argument(tokens), depth))
        if not any(arguments) and tokens[-1:] == ["-"]:
            return name
        return " " + " ; ".join(arguments) + " " if any(arguments) else COMMAND + name + END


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
    while tokens and tokens[-1] == "[" and "]" in tokens[-60:]:
        while tokens.pop() != "]":
            pass
