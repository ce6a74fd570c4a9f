"""Readers and validators as files that run without judgepack."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from judgepack.diagnostics import Rejected, SpecError
from judgepack.language.model import Spec
from judgepack.programming_languages import endings
from judgepack.properties import runtime
from judgepack.validation.bundling import check_source
from judgepack.validation.check_alone import without_constructor
from judgepack.validation.checks import case_names, names_in
from judgepack.validation.cpp import emit_validator, runtime_source
from judgepack.validation.cpp_types import quoted
from judgepack.validation.lowering import LoweredSpec
from judgepack.validation.python import PythonWriter
from judgepack.workspace.model import Problem, Tool
from judgepack.workspace.sources import TESTLIB, program_bytes

_SHEBANG = "#!/usr/bin/env python3\n"
_PROGRAM = "own_code.py"
_OWN_IMPORT = re.compile(r"^from (?:__future__|judgepack\S*) import .*\n", re.MULTILINE)


def reader_source(spec: Spec) -> str:
    """A module for Python 3.9 that defines `read(data)`, which follows only the layout, and `cases(values)`."""
    return (
        _reader(spec, rules=False)
        + f"def cases(values):\n    return narrowed(values, {names_in(spec, spec.cases)!a})\n"
    )


def check_files(problem: Problem, tool: Tool) -> dict[str, bytes]:
    """A Python check as a program. It tests the constraints first, as the check may rely on them."""
    if not problem.spec:
        message = "a Python check receives parsed values, so the problem must declare its `input`"
        raise SpecError(message, problem.workspace.place(tool.path))
    files = program_bytes(tool.path, problem.workspace)
    files[tool.path.name] = without_constructor(files[tool.path.name], tool.path.name)
    call = f"run_check(os.path.join(os.path.dirname(__file__), {_PROGRAM!r}), read, {case_names(problem.spec)!a})\n"
    main = _SHEBANG + _reader(problem.spec, rules=True) + "import os\n" + call
    return _started_by(main, tool.path.name, files)


def archive_validators(problem: Problem) -> dict[str, dict[str, bytes]]:
    """The files of each program, by its name. All exit with 42 for a legal input."""
    programs = {"declared": {"validator.cpp": emit_validator(problem.spec).encode()}} if problem.spec else {}
    for tool in problem.validators:
        name = tool.path.stem
        while name in programs:
            name += "_"
        programs[name] = check_files(problem, tool) if tool.protocol == "python" else _adapted(problem, tool)
    return programs


def _reader(spec: Spec, rules: bool) -> str:
    modules = "\n".join(runtime_source(f"{name}.py") for name in ("scanner", "operations", "checking"))
    modules += Path(runtime.__file__).read_text(encoding="utf-8")
    lowered = LoweredSpec(spec)
    return "\n".join(
        [
            "# An input reader written by judgepack.",
            "from __future__ import annotations\nfrom math import gcd\n",
            _OWN_IMPORT.sub("", modules),
            *map(check_source, lowered.properties if rules else ()),
            PythonWriter(lowered).source(rules=rules),
            "def read(data):\n    return scan(Scanner(data), set(), set())\n\n",
        ]
    )


def _adapted(problem: Problem, tool: Tool) -> dict[str, bytes]:
    """The setter's program, with a file added if it needs arguments or another exit code."""
    files = program_bytes(tool.path, problem.workspace)
    if tool.protocol == "icpc" and not tool.arguments:
        return files
    place = problem.workspace.place(tool.path)
    hint = "write the arguments into its source"
    if files.keys() & {"build", "run"}:
        raise Rejected("a validator with its own scripts cannot take arguments in an archive", place, hint)
    if suffixes := {PurePosixPath(name).suffix for name in files} & {*endings("c", "cpp")}:
        arguments = "".join(f"{quoted(argument)}, " for argument in tool.arguments)
        settings = f"#define ARGUMENTS {arguments}\n#define ZERO_IS_LEGAL {int(tool.protocol == 'testlib')}\n"
        files = {name: _for_judges(name, text) for name, text in files.items()}
        return files | {f"judgepack_adapter{min(suffixes)}": (settings + runtime_source("adapter.h")).encode()}
    scripts = [name for name in files if name.endswith(".py")]
    main = next((name for name in (tool.path.name, "main.py", "__main__.py", *scripts[:1]) if name in scripts), None)
    if not main:
        raise Rejected("only a C, C++ or Python validator can take arguments in an archive", place, hint)
    lines = [
        "import os, runpy, sys",
        f"sys.argv = [os.path.join(os.path.dirname(__file__), {_PROGRAM!r}), *{list(tool.arguments)!a}]",
        "runpy.run_path(sys.argv[0], run_name='__main__')\n",
    ]
    return _started_by(_SHEBANG + "\n".join(lines), main, files)


def _started_by(script: str, main: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """A Python program whose entry point is `script`, with the setter's own renamed."""
    others = {name: text for name, text in files.items() if name not in (main, "main.py")}
    return {"main.py": script.encode(), _PROGRAM: files[main], **others}


def _for_judges(name: str, source: bytes) -> bytes:
    if PurePosixPath(name).name == TESTLIB:
        # testlib names `rand()` only to forbid it, but BAPCtools fails a package over any line that has it unmarked.
        return re.sub(rb"rand\(\)[^\r\n\\]*(?=\r?\n)", rb"\g<0> // bt ignore", source)
    # Judges do not put the program's folder on the include path.
    return re.sub(rb"(#\s*include\s*)<testlib\.h>", rb'\1"testlib.h"', source)
