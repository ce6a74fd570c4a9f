"""`judgepack infer`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from judgepack.cli.common import add_engine_options, add_problem, open_problem
from judgepack.cli.terminal import Terminal
from judgepack.workflows.infer import infer_spec


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_engine_options(parser)


def run(args: Namespace, terminal: Terminal) -> int:
    with open_problem(args) as (engine, problem), terminal.progress() as progress:
        inferred, remarks = infer_spec(engine, problem, progress)
    if not terminal.json:
        sys.stdout.write(inferred.yaml())
    terminal.diagnostics(remarks, aside=True)
    terminal.result(
        {
            "ok": True,
            "yaml": inferred.yaml(),
            "input": inferred.input,
            "constraints": inferred.constraints,
            "unenforced": inferred.unenforced,
            "diagnostics": remarks,
        }
    )
    return 0
