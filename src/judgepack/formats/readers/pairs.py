"""A plain folder of inputs and answers, under the names that people usually give them."""

from __future__ import annotations

import re

from judgepack.diagnostics import Place
from judgepack.formats.readers.package import Case, Package, Prose
from judgepack.formats.readers.prose import language_of
from judgepack.formats.readers.settings import text_of
from judgepack.formats.readers.tree import File, Tree
from judgepack.workspace.folders import natural_order

_INPUT = r"inputs?|inp|in|dat|i"
_ANSWER = r"outputs?|answers?|expected|out|ans|sol|res|ok|a|o"
_ROLE_WORD = re.compile(rf"(?<![a-z])(?:(?P<input>{_INPUT})|{_ANSWER})(?![a-z])", re.IGNORECASE)
_SAMPLE = re.compile(r"(?<![a-z])(?:samples?|examples?|dummy)(?![a-z])|样例", re.IGNORECASE)
_STATEMENT = re.compile(r"(?:statement|problem|题面)(?:[._]([a-z]{2}))?\.(md|pdf)")
_DATA_SUFFIX = re.compile(rf"\.(?:txt|\d+[a-z]?|(?:{_INPUT}|{_ANSWER})\d*)|", re.IGNORECASE)


def paired(tree: Tree) -> dict[str, tuple[File, File | None]]:
    """By test name, in order. The names of two files of a test differ only in words such as `in` and `out`."""
    inputs: dict[str, File] = {}
    answers: dict[str, File] = {}
    for path, file in tree.files.items():
        name, is_input = _parsed(path)
        if is_input is not None and _DATA_SUFFIX.fullmatch(file.suffix):
            (inputs if is_input else answers).setdefault(name, file)
    # Polygon's way: `01` and `01.a`.
    for name, answer in answers.items():
        given = tree.file(answer.path.removeprefix(f"{tree.path}/").removesuffix(answer.suffix))
        if given and given is not answer:
            inputs.setdefault(name, given)
    return {name: (inputs[name], answers.get(name)) for name in sorted(inputs, key=natural_order)}


def _parsed(path: str) -> tuple[str, bool | None]:
    """The name without the words that give its role, and whether the last of them says input."""
    stem = re.sub(r"\.txt$", "", path, flags=re.IGNORECASE)
    # A single letter is a role only as an ending: `a.in` is the input of the test `a`.
    words = [word for word in _ROLE_WORD.finditer(stem) if len(word[0]) > 1 or stem[: word.start()].endswith(".")]
    if not words:
        return stem, None
    for word in reversed(words):
        # In `out-of-range.in` only the ending is a role. In `input/input1.txt` the folder is one too.
        is_folder = stem[word.end() :].startswith("/") and stem[: word.start()][-1:] in ("", "/")
        if word is words[-1] or is_folder:
            stem = stem[: word.start()] + stem[word.end() :]
    return re.sub(r"[\W_]+", "-", stem).strip("-") or "test", words[-1]["input"] is not None


def read_pairs(tree: Tree) -> list[Package]:
    """Nothing, if no input has an answer."""
    pairs = paired(tree)
    if not any(answer for _, answer in pairs.values()):
        return []
    package = Package("pairs", tree.name, Place(tree.path))
    if not tree.name.isascii():  # Then the id cannot say what the problem is called.
        package.titles[""] = tree.name.removesuffix(".zip")
    package.cases = [Case(name, *files, sample=bool(_SAMPLE.search(name))) for name, files in pairs.items()]
    for file in tree.own_files:
        if match := _STATEMENT.fullmatch(file.name):
            text = text_of(file) if match[2] == "md" else ""
            prose = package.statements.setdefault(match[1] or language_of(text), Prose(file.place, (), [tree]))
            if match[2] == "md":
                prose.parts = [("markdown", text)]
            else:
                prose.pdf = file
    package.note("outputs are compared token by token, since the files do not say how", hint="`checker` changes that")
    return [package]
