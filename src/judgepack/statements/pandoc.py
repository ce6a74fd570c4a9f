"""Pandoc's document tree, and the calls that read and write it. Several pieces share one call, which takes 20 ms."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from judgepack.diagnostics import SpecError, Undecided, excerpt

Node = dict[str, Any]
"""A block or an inline: its type under "t" and its content under "c"."""
Blocks = list[Node]

NO_ATTRIBUTES: list[Any] = ["", [], []]
MAX_SECONDS = 20

# An allow-list: raw TeX, raw Typst and metadata blocks could name files; `^`, `~` and `@` are ordinary text.
MARKDOWN = (
    "markdown_strict+tex_math_dollars+pipe_tables+backtick_code_blocks+fenced_code_blocks+footnotes"
    "+strikeout+link_attributes+implicit_figures+intraword_underscores+all_symbols_escapable+escaped_line_breaks"
    "+lists_without_preceding_blankline+space_in_atx_header+startnum+east_asian_line_breaks+markdown_in_html_blocks"
)
_LAYOUT = ("--wrap=none", "--columns=1000000", "--eol=lf", "--preserve-tabs")
_API_VERSION = [1, 23, 1]
_SEAM = "\ue000"


def complaints(markdown: str) -> str:
    """Pandoc's warnings about the formulas in a text."""
    return _run(markdown, MARKDOWN, "html", "--mathml").stderr.decode()


def _run(text: str, reader: str, writer: str, *options: str) -> subprocess.CompletedProcess[bytes]:
    command = [_program(), "--sandbox", *_LAYOUT, "-f", reader, "-t", writer]
    try:
        done = subprocess.run(
            [*command, *options, "+RTS", "-M1g", "-RTS"], input=text.encode(), capture_output=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise SpecError(f"pandoc needs over {MAX_SECONDS} s for this text", hint="nest brackets less deeply") from None
    if done.returncode:
        raise SpecError("pandoc cannot convert this text: " + excerpt(b" ".join(done.stderr.split()), 300))
    return done


def _program() -> str:
    # The wheel's own binary and never one on PATH: another version would write other bytes.
    package = find_spec("pypandoc")
    found = next(Path(package.origin).parent.glob("files/pandoc*"), None) if package and package.origin else None
    if found is None:
        raise Undecided("pandoc is missing", hint="pip install pypandoc-binary")
    return str(found)


def read(text: str, reader: str = MARKDOWN) -> Blocks:
    try:
        blocks: Blocks = json.loads(_run(text, reader, "json").stdout)["blocks"]
    except RecursionError:
        raise SpecError("this text nests lists, quotations or brackets too deeply") from None
    return blocks


def read_each(texts: Sequence[str]) -> list[Blocks]:
    pieces: list[Blocks] = [[]]
    for block in read(f"\n\n{_SEAM}\n\n".join(texts)):
        if block == node("Para", [node("Str", _SEAM)]):
            pieces.append([])
        else:
            pieces[-1].append(block)
    # A fence or comment left open in one text has swallowed a seam.
    return pieces if len(pieces) == len(texts) else [read(text) for text in texts]


def write(blocks: Blocks, writer: str, *options: str) -> str:
    tree = json.dumps({"pandoc-api-version": _API_VERSION, "meta": {}, "blocks": blocks})
    done = _run(tree, "json", writer, "--syntax-highlighting=none", "--reference-location=block", *options)
    return done.stdout.decode().strip("\n")


def write_each(pieces: Sequence[Blocks], writer: str, *options: str) -> list[str]:
    seam = node("RawBlock", [re.split("[+-]", writer)[0], _SEAM + "\n"])
    text = write([block for piece in pieces for block in (*piece, seam)], writer, *options)
    return [part.strip("\n") for part in text.split(_SEAM)[: len(pieces)]]


def node(kind: str, content: Any) -> Node:
    return {"t": kind, "c": content}


def raw(writer: str, text: str) -> Node:
    return node("RawInline", [writer, text])


def rewrite(tree: Any, change: Callable[[Node], list[Node] | None]) -> Any:
    """A copy in which each node, children first, is replaced by what `change` gives; None keeps it."""
    if isinstance(tree, dict):
        return {key: rewrite(value, change) for key, value in tree.items()}
    if not isinstance(tree, list):
        return tree
    items: list[Any] = []
    for item in (rewrite(item, change) for item in tree):
        changed = change(item) if isinstance(item, dict) else None
        items += [item] if changed is None else changed
    return items


def nodes(tree: Any) -> Iterator[Node]:
    if isinstance(tree, dict):
        yield tree
        yield from nodes(tree.get("c"))
    elif isinstance(tree, list):
        for item in tree:
            yield from nodes(item)


def plain_text(tree: Any) -> str:
    """What a reader would see, without any markup."""
    texts = (
        each["c"] if each["t"] == "Str" else each["c"][1] if each["t"] in ("Code", "Math") else " "
        for each in nodes(tree)
        if each["t"] in ("Str", "Code", "Math", "Space", "SoftBreak")
    )
    return "".join(texts)
