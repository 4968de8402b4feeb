"""Read the LaTeX, Markdown and HTML in a cell as plain text, in the same way in every format."""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from .syntax import SPECIAL_NOTATION, parse_number, plain_notation

# Finish a cell's text once its markup is gone, so that no two numbers run into one.
#
# Without their markup, 85.2¹ and <b>85</b><i>3</i> would read 85.21 and 853. The readers of LaTeX,
# Markdown and HTML therefore leave the markers below in the text, and `resolve_markers` decides what
# becomes of them.

# These are rare punctuation marks, so that Markdown's rules for emphasis work beside them.
RAISED, LOWERED, COMMAND, END, BOUNDARY, BREAK = MARKERS = "⸀⸁⸂⸃⸄⸅"
"""END closes a superscript (RAISED), a subscript (LOWERED) or an unknown command's name (COMMAND).
BOUNDARY stands where a tag or a brace was, and BREAK for the start of a new line."""

_SCRIPT = re.compile(f"([{RAISED}{LOWERED}{COMMAND}])([^{MARKERS}]*+){END}")
_ANY_MARKER = re.compile(f"[{MARKERS}]")
_BETWEEN_DIGITS = re.compile(
    rf"(?<=\d)(?:{BOUNDARY}++|[ {BOUNDARY}]*+{BREAK}[ {BOUNDARY}{BREAK}]*+)(?=\d)"
)
_TIMES_POWER = re.compile(rf"(?<=\d) ?[×x·*] ?10{RAISED}([-−+]?\d++){END}")
_BARE_POWER = re.compile(rf"^10{RAISED}([-−]\d++|[3-9]|\d\d){END}")
# With a raised number, one of these is likelier a power than a score with a footnote.
_LIKELY_BASES = {str(base) for base in range(2, 11)}
_STRUCK_OUT = re.compile(r"~~[^~]++~~(?: ?(?:→|->))?")
_SIGNED_NUMBER = re.compile(r"[-−+]?[\d.]++")


def resolve_markers(text: str) -> str:
    """Return `text`, which may hold markers, as plain text on one line.

    >>> [resolve_markers(f"{base}{RAISED}2{END}") for base in ("85.1", "R", "3 × 10", "")]
    ['85.1^2', 'R2', '3e2', '2']
    """
    if "~~" in text and any(map(str.isalnum, kept := _STRUCK_OUT.sub(" ", text))):
        text = kept
    text = " ".join(text.split())
    if text.isascii():
        return text
    if BOUNDARY in text or BREAK in text:
        # A name such as Llama2<b>7B</b> may close up, but two numbers must stay apart.
        if _BETWEEN_DIGITS.search(text) and _is_number(_baseline(text.replace(BOUNDARY, ""))):
            text = _BETWEEN_DIGITS.sub(" ; ", text)
        text = " ".join(text.replace(BOUNDARY, "").replace(BREAK, " ").split())
    if END not in text:
        return " ".join(_ANY_MARKER.sub(" ", text).split())
    text = _TIMES_POWER.sub(lambda power: "e" + power[1].replace("−", "-"), text)
    text = _BARE_POWER.sub(lambda power: "1e" + power[1].replace("−", "-"), text)
    baseline = _baseline(text)
    if _is_number(baseline):
        return _number_with_script(baseline, text)
    return " ".join(_ANY_MARKER.sub(" ", _SCRIPT.sub(_script_in_name, text)).split())


def _is_number(text: str) -> bool:
    return parse_number(plain_notation(text)) is not None


def _baseline(text: str) -> str:
    """The text without its superscripts, subscripts and unknown commands."""
    return " ".join(_ANY_MARKER.sub(" ", _SCRIPT.sub(" ", text)).split())


def _number_with_script(number: str, text: str) -> str:
    """Write a number's numeric script as one would type it, and drop marks such as a dagger."""
    scripts = [
        (match[1], match[2].strip())
        for match in _SCRIPT.finditer(text)
        if match.start() > 0 and any(map(str.isdigit, match[2]))
    ]
    for _, script in scripts:
        if script.startswith("±"):
            return f"{number} {script}"
    if not scripts:
        return number
    kind, script = scripts[0]
    is_exponent = kind == RAISED and _SIGNED_NUMBER.fullmatch(script)
    if is_exponent and script != "1" and number in _LIKELY_BASES:
        return f"{number}^{script}"
    if "." not in number:
        return number  # It may be a name or a header, such as 70B or 2024.
    if kind == RAISED and script.isdecimal():
        typed = f"{number}^{script}"
    else:
        typed = f"{number}({script.strip('()')})"
    return typed if _is_number(typed) else number


def _script_in_name(match: re.Match[str]) -> str:
    """Put a script on the baseline, set off where it would merge with the text around it."""
    kind, script = match[1], match[2]
    before = match.string[max(match.start() - 1, 0) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if script[:1].isdigit() and before.isdigit():
        script = f" ({script})"
    elif kind != RAISED and script[:1].isalpha() and before.isalnum():
        script = f" {script}"
    return f"{script} " if after.isdigit() else script


# Read the LaTeX in one cell as plain text.
#
# pylatexenc 2.11 was tried instead. It was 22 times slower on a column of scores, and it does not
# expand a document's own commands, so that `\res{85}{3}` silently became 853.

_TOKEN = re.compile(r"\\[A-Za-z@]++\*?+|\\.|#\d|.", re.DOTALL)
_LATEX_SIGNS = re.compile(r"[\\{}$~^]|--")
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|def)\*?+\s*+\{?+\\([A-Za-z]++)\}?+"
    r"\s*+(?:\[(\d)\]|((?:#\d)*+))\s*+(?=\{)"
)
_MAX_LATEX_LENGTH = 4_000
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
    for match in re.compile(r"\\.|[{}]").finditer(text, start, start + _MAX_LATEX_LENGTH):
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
    """Like `latex_text`, but with the markers left in for further reading."""
    if len(cell) > _MAX_LATEX_LENGTH or not _LATEX_SIGNS.search(cell):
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


# Read the Markdown and the HTML tags in one cell as plain text.

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAX_MARKDOWN_LENGTH = 2_000
_MARKDOWN_SIGNS = re.compile(r"[*`\[<&\\$]|~~|(?<![^\W_])_")
_BOLD_WORD = re.compile(r"\*\*([\w.%]++)\*\*")
# Two dollar signs enclose a formula only if it looks like one: "$5 / $10" holds two prices.
_FORMULA = re.compile(r"\$(?=[^$]*?[\\^_{])[^$]++\$|^\$[^$]++\$$")
_FOOTNOTE_OR_REFERENCE = re.compile(r"\[\^[^\[\]]++\]|\[([^\[\]]++)\]\[[^\[\]]*+\]")
_TAG_NAME = re.compile(r"<(/?[a-z][a-z\d]*+)", re.IGNORECASE)
_STYLE_TAG = re.compile(
    r"/?(a|b|i|u|em|strong|span|font|ins|mark|small|big|code|tt|kbd|abbr|img|nobr|center|summary"
    r"|details|h\d)"
)
_TAG_TEXTS = {
    "sup": RAISED,
    "/sup": END,
    "sub": LOWERED,
    "/sub": END,
    **dict.fromkeys(["br", "/br", "p", "/p", "div", "/div", "li"], BREAK),
    # A number that is struck out is no score.
    **dict.fromkeys(["s", "/s", "del", "/del", "strike", "/strike"], "~~"),
}


def tag_text(name: str) -> str:
    """What to pass to `resolve_markers` for the HTML tag with this `name`, such as "/sup"."""
    return _TAG_TEXTS.get(name, BOUNDARY)


def markdown_text(cell: str, *, keep_unknown_tags: bool = True) -> str:
    """Return what a reader of the rendered `cell` would see.

    With `keep_unknown_tags`, a tag such as <unk> is taken for part of a name.

    >>> markdown_text("[**GPT_4**](https://example.org)<br>mini")
    'GPT_4 mini'
    """
    cell = cell.strip()
    if len(cell) > _MAX_MARKDOWN_LENGTH or not _MARKDOWN_SIGNS.search(cell):
        return cell
    if bold := _BOLD_WORD.fullmatch(cell):  # The commonest markup is spared the parser.
        return bold[1]
    cell = _FOOTNOTE_OR_REFERENCE.sub(lambda match: match[1] or "", cell.replace("\\|", "|"))
    cell = _FORMULA.sub(lambda match: html.escape(marked_latex_text(match[0], Commands())), cell)
    parts, image_texts = [], []
    for token in _parser().parseInline(cell)[0].children or []:
        if token.type == "image":
            image_texts.append(token.content)
        elif token.type == "html_inline":
            parts.append(_inline_tag_text(token.content, keep_unknown_tags))
        elif token.type == "text":
            parts.append(token.content)
        else:
            parts += [BOUNDARY, token.content, BOUNDARY]
    return resolve_markers("".join(parts)) or " ".join(image_texts)


def _inline_tag_text(tag: str, keep_unknown: bool) -> str:
    if tag.startswith("<!--"):
        return BOUNDARY
    match = _TAG_NAME.match(tag)
    name = match[1].lower() if match else ""
    is_known = name in _TAG_TEXTS or _STYLE_TAG.fullmatch(name)
    return tag if keep_unknown and not is_known else tag_text(name)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is slow to import, and most files never need it.

    return MarkdownIt("commonmark")


# Strip Markdown, HTML and LaTeX from a cell that may be a number, whatever file it came from.
#
# The markup is read by the same functions that read the cells of Markdown and LaTeX documents, so
# a cell has one value in every format.

MAX_CELL_LENGTH = 600
"""Longer cells are no numbers, which bounds the work on each."""
_SAMPLE_CELLS = 200
# These patterns mean the same to `re` and to Arrow's RE2.
_LATEX = r"\\[A-Za-z$%*,;: ]|[{}]|\$[^$]*\$|\^[a-z*†‡§±(]"
_MARKDOWN = r"\*\*|~~|__|`|\]\(|</?[A-Za-z]|&#?\w+;"
_NEEDS_WORK = f"{_LATEX}|{_MARKDOWN}|{SPECIAL_NOTATION}"
_LINK_ADDRESS = r"""(\]\()[^()]*(\))|( href=["'])[^"'<>]*(["'])"""
_EMPTY_ADDRESS = r"\1\2\3\4"
_HAS_LATEX = re.compile(_LATEX)
_HAS_MARKDOWN = re.compile(_MARKDOWN)
_HAS_WORK = re.compile(_NEEDS_WORK)
_BARE_EXPONENT = re.compile(r"\^([-−+]?[0-9]+|[±(][^{}$]*)")
_LEADING_TILDE = re.compile(r"^([^0-9~]*)~(?=[0-9])")
_DECIMAL = re.compile(r"(?<![0-9.,^_])([0-9]+\.[0-9]+)(?![.,]?[0-9])")
_LONE_INTEGER = re.compile(r"([^0-9]*)(?<![\w#^.,])([0-9]+)([^0-9]*)")
_HAS_SPECIAL_NOTATION = re.compile(SPECIAL_NOTATION)
_PLACEHOLDER = re.compile(r"9([0-9]{2})\.25")
_MAX_PLACEHOLDERS = 100


def plain_cell(cell: str) -> str:
    r"""Return a cell without its markup, and with powers of ten as exponents.

    >>> plain_cell(r"$\mathbf{85.2}_{\pm 0.3}$"), plain_cell("<b>1.2×10³</b>")
    ('85.2 ± 0.3', '1.2e3')
    """
    if len(cell) > MAX_CELL_LENGTH or not _HAS_WORK.search(cell):
        return cell
    cell = re.sub(_LINK_ADDRESS, _EMPTY_ADDRESS, cell)
    if _HAS_LATEX.search(cell):
        commands = Commands()
        # People type 10^-3 without the braces that LaTeX needs, and ~85 for "about 85".
        latex = _BARE_EXPONENT.sub(r"^{\1}", cell)
        latex = _LEADING_TILDE.sub(r"\1\\sim{}", latex)
        text = marked_latex_text(latex, commands)
        if commands.unknown:
            return cell  # An unknown command may change the value, as \sqrt{2} does.
        cell = text
    if _HAS_MARKDOWN.search(cell):
        cell = markdown_text(cell, keep_unknown_tags=False)
    return plain_notation(resolve_markers(cell))


def plain_cells(cells: pa.Array) -> pa.Array:
    """Apply `plain_cell` to a whole column, unless its markup is all around words."""
    marked = pc.match_substring_regex(cells, _NEEDS_WORK)
    if not marked.true_count:
        return cells
    marked = pc.and_(marked, pc.less_equal(pc.utf8_length(cells), MAX_CELL_LENGTH))
    unlinked = pc.replace_substring_regex(cells.filter(marked), _LINK_ADDRESS, _EMPTY_ADDRESS)
    encoded = unlinked.dictionary_encode()
    distinct = encoded.dictionary.to_pylist()

    # Parsing is slow, so cells that differ only in their links and numbers share the work: they are
    # parsed once with placeholders, and each cell's own numbers are then put back.
    template_of = lru_cache(maxsize=4_096)(_template)

    def plain(cell: str) -> str:
        pieces = _DECIMAL.split(cell)
        # Whole numbers beside others may be exponents or thousands, whose digits matter.
        if len(pieces) == 1 and not _HAS_SPECIAL_NOTATION.search(cell):
            lone = _LONE_INTEGER.fullmatch(cell)
            pieces = list(lone.groups()) if lone else pieces
        template = template_of(tuple(pieces[::2]))
        return plain_cell(cell) if template is None else template.format(*pieces[1::2])

    # Parsing every link in a long column of names would take seconds, and find no number.
    sample = distinct[:: len(distinct) // _SAMPLE_CELLS + 1]
    if len(sample) < len(distinct) and not any(parse_number(plain(cell)) for cell in sample):
        return cells
    stripped = pa.array([plain(cell) for cell in distinct], cells.type)
    return pc.replace_with_mask(cells, marked, stripped.take(encoded.indices))


def _template(around_numbers: tuple[str, ...]) -> str | None:
    """The plain text of cells with these pieces between their numbers, for `str.format`."""
    first, *others = around_numbers
    if not 0 < len(others) <= _MAX_PLACEHOLDERS or any(map(_PLACEHOLDER.search, around_numbers)):
        return None
    text = plain_cell(first + "".join(f"9{i:02}.25{piece}" for i, piece in enumerate(others)))
    escaped = text.replace("{", "{{").replace("}", "}}")

    def field(placeholder: re.Match[str]) -> str:
        position = int(placeholder[1])
        return f"{{{position}}}" if position < len(others) else placeholder[0]

    return _PLACEHOLDER.sub(field, escaped)
