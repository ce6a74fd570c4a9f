"""A mutant as one line for the setter."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from judgepack.diagnostics import excerpt
from judgepack.search.mutation.sites import Edit

_SHOWN = 60
_TELLING = 12
"""A piece of source shorter than this is shown with its line."""


def line_at(source: bytes, position: int) -> int:
    return source.count(b"\n", 0, position) + 1


def one_line_diff(source: bytes, edits: Sequence[Edit]) -> str:
    start, end, text = edits[0]
    line = line_at(source, start)
    before, after = (b" ".join(part.split()).decode(errors="replace") for part in (source[start:end], text))
    if after.startswith(f"{before} ("):  # The change is put in words.
        change = excerpt(before, _SHOWN) + after.removeprefix(before)
    else:
        if len(before) > _SHOWN:  # Only the ends that differ, with a little of what they share.
            shared = next((at for at, pair in enumerate(zip_longest(before, after)) if pair[0] != pair[1]), 0)
            if head := max(shared - _SHOWN // 3, 0):
                before, after = "..." + before[head:], "..." + after[head:]
        change = f"{excerpt(before, _SHOWN)} -> {excerpt(after, _SHOWN)}"
    if edits[1:]:
        change += f" (and {len(edits) - 1} like it)"
    if len(before) < _TELLING:
        change += "  in  " + excerpt(source.split(b"\n")[line - 1].strip(), _SHOWN)
    return f"{line}: {change}"
