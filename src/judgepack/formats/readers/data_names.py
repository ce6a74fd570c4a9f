"""The names that people give to the inputs and answers of tests."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from judgepack.formats.readers.tree import File

_INPUT = r"inputs?|inp|in|dat|i"
_ANSWER = r"outputs?|answers?|expected|out|ans|sol|res|ok|a|o"
_ROLE_WORD = re.compile(rf"(?<![a-z])(?:(?P<input>{_INPUT})|{_ANSWER})(?![a-z])", re.IGNORECASE)
DATA_SUFFIX = re.compile(rf"\.(?:txt|\d+[a-z]?|(?:{_INPUT}|{_ANSWER})\d*)|", re.IGNORECASE)
PACKED = (".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".rar")


def role_in(path: str) -> tuple[str, bool | None]:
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
    return stem, words[-1]["input"] is not None


def is_data(file: File) -> bool:
    name = PurePosixPath(file.name.removesuffix(file.suffix) if file.suffix in PACKED else file.name)
    return role_in(name.name)[1] is not None and DATA_SUFFIX.fullmatch(name.suffix) is not None
