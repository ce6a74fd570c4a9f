"""Readers and validators as files that run without judgepack."""

from __future__ import annotations

import ast
import re
from pathlib import PurePosixPath

from judgepack.diagnostics import Place, Rejected, SpecError
from judgepack.language.model import Spec
from judgepack.validation.checks import case_names, names_in
from judgepack.validation.cpp import emit_validator, runtime_source
from judgepack.validation.cpp_types import quoted
from judgepack.validation.lowering import Program
from judgepack.validation.python import reading_source
from judgepack.workspace.model import Problem, Subtask, Tool
from judgepack.workspace.sources import program_bytes

_SHEBANG = "#!/usr/bin/env python3\n"
_CHECK = "the_check.py"
_C_SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C")
_OWN_IMPORT = re.compile(r"^from (?:__future__|judgepack\S*) import .*\n", re.MULTILINE)


def reader_source(spec: Spec) -> str:
    """A module for Python 3.9 that defines `read(data)`, which follows only the layout, and `cases(values)`."""
    return (
        _reader(spec, rules=False)
        + f"def cases(values):\n    return narrowed(values, {names_in(spec, spec.cases)!a})\n"
    )


def check_files(problem: Problem, tool: Tool, *, alone: bool) -> dict[str, bytes]:
    """A Python check as a program. One that runs `alone` tests the constraints first, as the check may rely on them."""
    if not problem.spec:
        message = "a Python check receives parsed values, so the problem must declare its `input`"
        raise SpecError(message, Place(problem.workspace.show(tool.path)))
    files = program_bytes(tool.path, problem.workspace)
    call = f"run_check(os.path.join(os.path.dirname(__file__), {_CHECK!r}), read, {case_names(problem.spec)!a})\n"
    main = _SHEBANG + _reader(problem.spec, rules=alone) + "import os\n" + call
    return {"main.py": main.encode(), _CHECK: files.pop(tool.path.name)} | {
        name: text for name, text in files.items() if name != "main.py"
    }


def archive_validators(problem: Problem, subtask: Subtask | None = None) -> dict[str, dict[str, bytes]]:
    """The files of each program, by its name. All exit with 42 for an input that is legal, and in the subtask."""
    spec = (subtask and subtask.spec) or problem.spec
    programs = {"declared": {"validator.cpp": emit_validator(spec).encode()}} if spec else {}
    for tool in (*problem.validators, *(subtask.validators if subtask else ())):
        name = tool.path.stem
        while name in programs:
            name += "_"
        programs[name] = (
            check_files(problem, tool, alone=True) if tool.protocol == "python" else _adapted(problem, tool)
        )
    return programs


def _reader(spec: Spec, rules: bool) -> str:
    """The runtime's modules, joined. The annotations go, so that the text may follow other code."""
    modules = "\n".join(runtime_source(f"{name}.py") for name in ("scanner", "operations", "graphs", "checking"))
    return "\n".join(
        [
            "# An input reader written by judgepack.",
            "from math import gcd",
            _without_annotations(_OWN_IMPORT.sub("", modules)),
            reading_source(Program(spec), rules=rules),
            "def read(data):\n    return scan(Scanner(data), set(), set())\n\n",
        ]
    )


def _without_annotations(source: str) -> str:
    """Python 3.9 would evaluate `int | None`, and fail."""
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(module)


def _adapted(problem: Problem, tool: Tool) -> dict[str, bytes]:
    """The setter's program, with a file added if it needs arguments or another exit code."""
    files = program_bytes(tool.path, problem.workspace)
    if tool.protocol == "icpc" and not tool.arguments:
        return files
    main = next(iter(files))
    suffixes = {PurePosixPath(name).suffix for name in files} & {*_C_SOURCES}
    if suffixes:
        arguments = "".join(f"{quoted(argument)}, " for argument in tool.arguments)
        settings = f"#define ARGUMENTS {arguments}\n#define ZERO_IS_LEGAL {int(tool.protocol == 'testlib')}\n"
        # Judges do not put the program's folder on the include path.
        files = {
            name: re.sub(rb"(#\s*include\s*)<testlib\.h>", rb'\1"testlib.h"', text) for name, text in files.items()
        }
        return files | {f"judgepack_adapter{min(suffixes)}": (settings + runtime_source("adapter.h")).encode()}
    if tool.path.suffix == ".py" and main != "main.py":
        lines = [
            "import os, runpy, sys",
            f"sys.argv = [os.path.join(os.path.dirname(__file__), {main!a}), *{list(tool.arguments)!a}]",
            "runpy.run_path(sys.argv[0], run_name='__main__')\n",
        ]
        return {"main.py": (_SHEBANG + "\n".join(lines)).encode(), **files}
    hint = "write the arguments into its source"
    raise Rejected("only a C, C++ or Python validator can take arguments in an archive", Place(main), hint)
