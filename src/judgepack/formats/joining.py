"""An interactor and the checker that follows it, as the one program that an ICPC judge runs."""

from __future__ import annotations

import shlex
from dataclasses import replace
from pathlib import PurePosixPath

from judgepack.diagnostics import Place, Rejected
from judgepack.formats.draft import Draft
from judgepack.judging.adapters.cpp import one_file
from judgepack.judging.portable import Ported, port
from judgepack.judging.source import deciding_source
from judgepack.workspace.kinds import Batch, CheckedInteractive, Interactive
from judgepack.workspace.model import Problem

_COMPILERS = {"c": "gcc -O2 -o {0} {1} -lm\n", "cpp": "g++ -O2 -std=gnu++20 -o {0} {1}\n"}
_RUN = """\
#!/bin/sh
# Written by judgepack: the interactor talks with the solution, and the checker rules on what it wrote down.
here=$(dirname "$0") input=$1 answer=$2 feedback=$3
shift 3
# Only the interactor may hold the pipes, or the solution would never see its input end.
exec 3<&0
{interactor} <&3 3<&- &
exec </dev/null >/dev/null 3<&-
wait $!
code=$?
[ $code = 42 ] || exit $code
{passes}exec {checker} "$@" <"$feedback/output.txt"
"""
_PASSES = """\
[ -f "$feedback/first.in" ] || cp "$input" "$feedback/first.in"
input=$feedback/first.in
echo >>"$feedback/passes"
if [ "$(wc -l <"$feedback/passes")" -lt {} ]; then
    mv "$feedback/output.txt" "$feedback/nextpass.in" && exit 42
fi
"""


def joined(draft: Draft, kind: CheckedInteractive, target: str) -> Ported:
    talking, checking = (replace(draft.problem, kind=each) for each in (Interactive(kind.talker), Batch(kind.decider)))
    if (source := deciding_source(talking)) and source.gives_partial:
        raise Rejected("the interactor gives partial credit, which only the checker after it can", Place(source.shown))
    engine, tests = draft.engine, draft.finished.tests
    parts = {
        "interactor": (talking, port(engine, talking, target, tests, reports=True)),
        "checker": (checking, port(engine, checking, target, tests, draft.partial)),
    }
    files, commands, build = {}, {}, "#!/bin/sh\nset -e\n"
    for role, (problem, program) in parts.items():
        name = role + PurePosixPath(program.main).suffix
        files[name] = _single(problem, program)
        build += _COMPILERS.get(program.language, "").format(role, name)
        start = f'"$here/{role}"' if program.language in _COMPILERS else f'python3 "$here/{name}"'
        commands[role] = f'{start} "$input" "$answer" "$feedback" {shlex.join(program.arguments)}'.strip()
    run = _RUN.format(**commands, passes=_PASSES.format(kind.passes) if kind.passes > 1 else "")
    return Ported({"run": run.encode(), "build": build.encode(), **files}, "run", "sh")


def _single(problem: Problem, program: Ported) -> bytes:
    source = deciding_source(problem)
    if len(program.files) == 1 and program.language in (*_COMPILERS, "python"):
        return program.files[program.main]
    assert source
    if program.language not in _COMPILERS or program.files.keys() & {"build", "run"}:
        raise Rejected(f"to be joined to the other, the {source.role} must be C, C++ or one file of Python")
    return one_file(source, keep_testlib=False)
