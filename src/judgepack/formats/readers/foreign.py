"""Checkers and interactors that follow one judge's own convention, wrapped so that they speak the ICPC's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib.resources import files
from pathlib import PurePosixPath
from string import Template

from judgepack.formats.draft import number
from judgepack.formats.readers.package import Package
from judgepack.formats.readers.programs import PackagedProgram
from judgepack.judging.scoring import FULL_SCORE
from judgepack.programming_languages import language_name
from judgepack.workspace.sources import TESTLIB


@dataclass(frozen=True)
class _Convention:
    """In the terms of foreign.c.in. `$full` is what a test is worth."""

    judge: str
    arguments: tuple[str, ...]
    share: str
    """From the exit `code`. A negative share is a fault of the program's."""
    preparation: str = ""
    full: int | None = 1
    """None where it is the test's own points."""
    graded: bytes | None = None
    """What shows that a program may give part of a test."""
    in_python: str = ""
    """The share in the terms of foreign.py.in."""
    own_testlib: bytes | None = None
    """What shows that a testlib.h was changed to follow this convention."""
    definitions: str = ""


_INPUT, _ANSWER, _OUTPUT = "argv[1]", "argv[2]", 'foreign_copy(stdin, "user_out")'
_INPUT_ON_STDIN = 'if (!freopen(argv[1], "r", stdin)) _Exit(1);'
_NAMED_FILES = """foreign_copy(fopen(argv[1], "rb"), "input");
    foreign_copy(fopen(argv[2], "rb"), "answer");
    if (chdir(foreign_folder)) _Exit(1);
    foreign_folder = ".";"""
_PRINTED = "foreign_number(foreign_heard()) / $full"
_ALWAYS = b""
_CMS = _Convention(
    "CMS",
    (_INPUT, _ANSWER, _OUTPUT),
    f"code ? -1 : {_PRINTED}",
    "foreign_listen(1);",
    graded=_ALWAYS,
    in_python='score(*run(INPUT, ANSWER, copy(output, "user_out")))',
    own_testlib=rb"translate:|def(?:ined)?[ (]+CMS\b",
    definitions="#define CMS 1",
)
_SYZOJ = _Convention(
    "SYZOJ",
    (),
    _PRINTED,
    f"{_OUTPUT};\n    {_NAMED_FILES}\n    foreign_listen(1);",
    full=100,
    graded=_ALWAYS,
    in_python="score(*run_among_files(output))",
    own_testlib=rb'"user_out"',
)
_DMOJ = _Convention(
    "DMOJ",
    (_INPUT, _OUTPUT, _ANSWER),
    "code == 0 ? 1 : code == 1 ? 0 : -1",
    in_python='{0: 1, 1: 0}.get(run(INPUT, copy(output, "user_out"), ANSWER)[0], -1)',
)
_COCI = _Convention(
    "DMOJ",
    _DMOJ.arguments,
    "code == 0 ? 1 : code == 1 || code == 2 ? 0 : code == 7 ? foreign_fraction(foreign_heard()) : -1",
    "foreign_listen(2);",
    graded=rb"partial ",
    own_testlib=rb'"partial [%"]',
    definitions="#undef stderr\n#undef cerr",
)
_CONVENTIONS = {
    ("checker", "hustoj"): _Convention("HUSTOJ", (_INPUT, _ANSWER, _OUTPUT), "code == 0", _INPUT_ON_STDIN),
    ("checker", "qduoj"): _Convention("QDUOJ", (_INPUT, _OUTPUT), _DMOJ.share, _INPUT_ON_STDIN),
    ("checker", "lemon"): _Convention(
        "Lemon",
        (_INPUT, _OUTPUT, _ANSWER, '(char *)"$full"', 'foreign_path("points")', 'foreign_path("judgemessage.txt")'),
        'code ? -1 : foreign_number(foreign_written(foreign_path("points"))) / $full',
        full=None,
        graded=_ALWAYS,
        own_testlib=rb"(?i)\blemon|LemonChecker",
    ),
    ("checker", "cms"): _CMS,
    ("interactor", "cms"): replace(
        _CMS,
        arguments=("foreign_descriptor(0)", "foreign_descriptor(1)"),
        preparation=f"{_INPUT_ON_STDIN}\n    foreign_listen(1);",
        in_python="",
    ),
    ("checker", "syzoj"): _SYZOJ,
    ("interactor", "syzoj"): replace(
        _SYZOJ,
        # -1 stands for an invalid interaction.
        share='foreign_number(foreign_written("score.txt"));\n    share = share == -1 ? 0 : share / $full',
        preparation=_NAMED_FILES,
        in_python="",
    ),
    ("checker", "dmoj"): _DMOJ,
    ("interactor", "dmoj"): replace(_DMOJ, arguments=(_INPUT, _ANSWER), in_python=""),
    ("checker", "coci"): _COCI,
    ("interactor", "coci"): replace(_COCI, arguments=(_INPUT, _ANSWER)),
    ("checker", "dmoj-module"): _Convention(
        "DMOJ", (), "", full=None, graded=rb"CheckerResult\(", in_python="call(output)"
    ),
}
_AWARD_IN_C = """FILE *file = share > 0 && share < 1 ? fopen(foreign_path("score_multiplier.txt"), "w") : NULL;
    if (file) fprintf(file, "%.9f\\n", share), fclose(file);"""
_AWARD_IN_PYTHON = """if 0 < share < 1:
        with open(os.path.join(FOLDER, "score_multiplier.txt"), "w") as file:
            file.write(f"{share:.9f}")"""
_C_TOKEN = re.compile(rb"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\bmain\s*\(|[{};]""")
_READS_FULL = rb"argv\s*\[\s*4\s*\]|LemonChecker|\bpoint_value\b"
_MORE_OF_DMOJ = (
    rb"(?m)^\s*(?:import dmoj|from dmoj(?!\.result import CheckerResult\s*$|\.utils\.unicode ))"
    rb"|\b(?:submission_source|submission_language|case_position|execution_time|binary_data|problem_id|run_on_error)\b"
    rb"""|def check\([^)]*\b(?:batch|case|result)\b|kwargs(?:\[|\.get\()["'](?:batch|case|result)\b"""
)


def has_own_testlib(program: PackagedProgram, role: str, protocol: str) -> bool:
    """Its copy of testlib follows the judge's convention, and not testlib's."""
    convention = _CONVENTIONS.get((role, protocol))
    mark = convention.own_testlib if convention else None
    return mark is not None and any(re.search(mark, text) for text in program.files.values())


def adapted(package: Package, program: PackagedProgram, role: str, protocol: str) -> PackagedProgram | None:
    """None where no wrapping would make it judge as it did. The package's groups must be known."""
    convention = _CONVENTIONS.get((role, protocol))
    if convention is None:
        return None
    graded = convention.graded is not None and program.mentions(convention.graded)
    full = convention.full or (_points_of_a_test(package, program) if graded else FULL_SCORE)
    if full is None:
        return None
    source, language = program.main.removeprefix(b"\xef\xbb\xbf"), language_name(program.name)
    if language == "python" and convention.in_python and not program.mentions(_MORE_OF_DMOJ):
        name, lines = "foreign.py.in", "".join(f"    {line!r}\n" for line in source.splitlines(keepends=True))
        parts = {"program": lines, "share": convention.in_python, "award": _AWARD_IN_PYTHON if graded else ""}
    elif language in ("c", "cpp") and convention.share and _can_be_wrapped(program):
        name = "foreign.c.in"
        parts = {
            # Latin-1 keeps every byte of the source, whatever its encoding.
            "program": returning(source).decode("latin-1"),
            "arguments": ", ".join(["argv[0]", *convention.arguments]),
            "preparation": convention.preparation,
            "definitions": convention.definitions,
            "share": convention.share,
            "award": _AWARD_IN_C if graded else "",
        }
    else:
        return None
    parts |= {key: text.replace("$full", str(number(full))) for key, text in parts.items() if key != "program"}
    template = Template(files(__package__).joinpath(name).read_text(encoding="ascii"))
    wrapped = template.substitute(parts, judge=convention.judge, full=number(full)).encode("latin-1")
    # With a file named testlib.h, it would be called as a testlib program.
    renamed = {
        path.replace(TESTLIB, "judges_library.h"): text.replace(TESTLIB.encode(), b"judges_library.h")
        for path, text in {**program.files, program.name: wrapped}.items()
    }
    return replace(program, files=renamed).renamed(f"{role}{PurePosixPath(program.name).suffix}")


def _points_of_a_test(package: Package, program: PackagedProgram) -> Fraction | None:
    """A program that is told a test's points may ignore them, and give the figure that it knows."""
    worths = {
        worth
        for group in package.groups
        for worth in group.weights or [group.points / (len(group.cases) if group.summed else 1)]
        if worth
    }
    if len(worths) > 1:
        return FULL_SCORE if program.mentions(_READS_FULL) else None
    return max(worths, default=FULL_SCORE)


def _can_be_wrapped(program: PackagedProgram) -> bool:
    """Not without its own testlib.h, nor if it opens a file before its main, when the wrapper has made none yet."""
    if program.mentions(rb"#\s*include.*testlib\.h") and not any(name.endswith(TESTLIB) for name in program.files):
        return False
    names = (b'"input"', b'"answer"', b'"user_out"', b'"score.txt"')
    return not any(
        depth == 0 and token[0] in names and program.main[: token.start()].rstrip().endswith(b"(")
        for depth, token in _tokens(program.main)
    )


def returning(source: bytes) -> bytes:
    """Only under its own name may `main` end without a `return`."""
    in_main = False
    for depth, token in _tokens(source):
        if depth == 0 and in_main and token[0] == b"}":
            return source[: token.start()] + b"return 0; " + source[token.start() :]
        if depth == 0 and token[0].startswith((b"main", b";")):
            in_main = token[0] != b";"
    return source


def _tokens(source: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
    """Each with the number of braces that are open after it."""
    depth = 0
    for token in _C_TOKEN.finditer(source):
        depth += (token[0] == b"{") - (token[0] == b"}")
        yield depth, token
