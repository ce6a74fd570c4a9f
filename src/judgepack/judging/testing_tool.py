"""A Python interactor as one script with which contestants try their programs."""

from __future__ import annotations

from importlib.resources import files

from judgepack.judging.adapters.protocols import ICPC_SHARES
from judgepack.judging.adapters.python import script
from judgepack.judging.source import interactor_source
from judgepack.workspace.model import Problem


def testing_tool(problem: Problem) -> bytes:
    source = interactor_source(problem)
    assert source
    lines = script(source, problem.spec, ICPC_SHARES).splitlines(keepends=True)
    embedded = "".join(f"    {line!r}\n" for line in lines)
    ending = f"\n\nINTERACTOR = (\n{embedded})\nsys.exit(main(INTERACTOR, {problem.kind.passes}))\n"
    return b"#!/usr/bin/env python3\n" + files(__package__).joinpath("local_judge.py").read_bytes() + ending.encode()
