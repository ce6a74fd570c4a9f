"""Solutions that open a problem's named files, fitted to an archive that has the standard streams instead."""

from __future__ import annotations

import codecs
import json
from collections.abc import Mapping
from importlib.resources import files

from judgepack.engine.model import CompileError
from judgepack.finished import Judged, Verdict
from judgepack.formats.draft import Draft, answer_of
from judgepack.formats.names import is_python
from judgepack.judging.judge import Judge
from judgepack.programming_languages import language_name

_PYTHON = """\
# Written by judgepack: the solution below opens named files, and gets the standard streams.
import builtins
import io


def open_stream(file, mode="r", *more, streams={streams!a}, open_file=open, **options):
    if isinstance(file, int) or str(file) not in streams:
        return open_file(file, mode, *more, **options)
    return open_file(streams[str(file)], mode, *more, **dict(options, closefd=False))


builtins.open = io.open = open_stream
exec(compile(
{lines}    "solution", "exec",
))
"""


def redirected(sources: Mapping[str, bytes], named_files: tuple[str | None, str | None]) -> dict[str, bytes]:
    """C, C++ and Python get a few lines in front. Other languages stay as they are."""
    result = dict(sources)
    names = "".join(
        f"#define JUDGEPACK_{side} {json.dumps(name or '')}\n"
        for side, name in zip(("INPUT", "OUTPUT"), named_files, strict=True)
    )
    prelude = names.encode() + files(__package__).joinpath("stdio.h").read_bytes()
    for name, text in sources.items():
        if language_name(name) in ("c", "cpp"):
            result[name] = prelude + text.removeprefix(codecs.BOM_UTF8)
        elif is_python(name) and len(sources) == 1:
            streams = {file: descriptor for descriptor, file in enumerate(named_files) if file}
            lines = "".join(f"    {line!r}\n" for line in text.splitlines(keepends=True) or [b""])
            result[name] = _PYTHON.format(streams=streams, lines=lines.rstrip("\n") + ",\n").encode()
    return result


def still_passes(draft: Draft, judged: Judged, sources: Mapping[str, bytes]) -> bool:
    """Whether it passes, on the standard streams, the smallest test that it passed with named files."""
    results = judged.results
    passed = [
        test for test in draft.finished.tests if test.name in results and results[test.name].verdict is Verdict.AC
    ]
    if not passed:
        return False
    test = min(passed, key=lambda test: test.input.size)
    try:
        program = draft.engine.compile(sources, main=next(iter(sources)), stranger=draft.problem.imported)
    except CompileError:
        return False
    return Judge(draft.engine, draft.problem).run(program, test.input, answer_of(test)).passed
