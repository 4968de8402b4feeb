"""Find the tables that stand among prose: in a README's code fences, or between a log's lines."""

import re
from dataclasses import replace
from itertools import groupby

from paretoscope.core.errors import InputError
from paretoscope.core.notes import Notes

from .aligned import aligned_tables
from .delimited import QUOTED_CELL, read_delimited
from .limits import check_sheet_rows, check_sheets
from .sheets import RawTable, count_numbers

_FENCE = re.compile(r"^ *+(?:```++|~~~++)([\w -]*+)$", re.MULTILINE)
_COLUMN_RULE = re.compile(r"^ *+[-=─]{2,}+(?: ++[-=─]{2,}+)++ *+$", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} (.*)")
_SAMPLE_CHARACTERS = 200_000


def has_code_fence(text: str) -> bool:
    """Whether `text` has a code fence that is not inside a quoted cell."""
    sample = text[:_SAMPLE_CHARACTERS]
    if "```" not in sample and "~~~" not in sample:
        return False
    return bool(_FENCE.search(QUOTED_CELL.sub("x", text)))


def block_tables(text: str) -> list[RawTable]:
    """The tables in the code fences of `text`, or else in its paragraphs that have a line of dashes."""
    is_fenced = has_code_fence(text)
    sample = text[:_SAMPLE_CHARACTERS]
    has_dashes = any(dashes in sample for dashes in ("-- ", "== ", "── "))
    if not is_fenced and not (has_dashes and _COLUMN_RULE.search(QUOTED_CELL.sub("x", sample))):
        return []
    lines = text.split("\n")
    check_sheet_rows(len(lines))
    tables, heading, lead, start = [], "", "", 0
    for language, group in groupby(_languages(lines, is_fenced=is_fenced)):
        block = lines[start : start + len(list(group))]
        if language is None or not (is_fenced or any(map(_COLUMN_RULE.match, block))):
            prose = [line for line in block if line.strip() and not _FENCE.match(line)]
            headings = [match[1] for match in map(_HEADING.match, prose) if match]
            heading, lead = [heading, *headings][-1], [lead, *prose][-1]
        elif table := _table(block, language):
            numbers = [start + line for line in table.lines]
            tables.append(replace(table, name=heading, lead=lead, lines=numbers))
            check_sheets(len(tables))
        start += len(block)
    return tables


def _languages(lines: list[str], *, is_fenced: bool) -> list[str | None]:
    """For each line, the language of its block, which may be "", or None between the blocks."""
    if not is_fenced:
        return ["" if line.strip() else None for line in lines]
    languages: list[str | None] = []
    language = None
    for line in lines:
        fence = _FENCE.match(line)
        languages.append(None if fence else language)
        if fence:
            language = fence[1].strip().lower() if language is None else None
    return languages


def _table(block: list[str], language: str) -> RawTable | None:
    """The table in a block, with its lines counted from the block's first."""
    # A command or a log may stand above the header, which is the line above the dashes.
    rule = next((i for i, line in enumerate(block) if _COLUMN_RULE.match(line)), 0)
    is_below_header = rule > 1 and len(block[rule - 1].split()) >= len(block[rule].split()) - 1
    skipped = rule - 1 if is_below_header else int(block[0].startswith("$ "))
    text = "\n" * skipped + "\n".join(block[skipped:])
    if language in ("csv", "tsv") and text.strip():
        grid = read_delimited(text)
        return RawTable(
            "delimited", "", grid.head(len(grid.lines)), grid.lines.tolist(), Notes(grid.notes)
        )
    if language not in ("", "text", "txt", "plain", "plaintext", "console", "output", "bash", "sh"):
        return None
    tables = aligned_tables(text)
    return tables[0] if tables and count_numbers(tables[0].rows) > 1 else None


def refuse_document(text: str) -> None:
    """Refuse `text`, in which no table was found, if it is a Markdown document and not delimited."""
    if has_code_fence(text):
        raise InputError(
            "The file is a Markdown document in which no table was found; paste the table alone, "
            "with pipes or at least two spaces between its columns."
        )
