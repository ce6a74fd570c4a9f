"""Small problems whose tests are stored, taken through the build's own steps."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from textwrap import dedent

from judgepack.engine.engine import Engine
from judgepack.finished import Finished, Test
from judgepack.progress import silent
from judgepack.workflows.examining.answering import answer_tests
from judgepack.workflows.examining.solutions import judge_solutions
from judgepack.workspace.load import find_workspace, load_problem

PROGRAMS = Path(__file__).parent / "programs"
DOUBLE = "print(2 * int(input()))\n"
LEAST_DIVISOR = "n = int(input())\nprint(next(d for d in range(2, n + 1) if n % d == 0))\n"


def add_problem(space, keys="", *, name="p", inputs=(6, 15, 77), solution=DOUBLE, limit="1s"):
    """Its input is one number; the sample's is 4, and the tests are named after theirs."""
    head = f"title: P\ntime_limit: {limit}\nmemory_limit: 64MB\ntests: []\ninput: n\nconstraints: 2 <= n <= 1000\n"
    space.write(f"problems/{name}/problem.yaml", head + dedent(keys))
    space.write(f"problems/{name}/statement.en.md", "Answer the number.\n")
    space.write(f"problems/{name}/samples/1.in", "4\n")
    for n in inputs:
        space.write(f"problems/{name}/tests/n{n:03}.in", f"{n}\n")
    if solution:
        space.write(f"reference/{name}/accepted/right.py", solution)


def add_tool(space, name):
    space.write(f"checkers/{name}", (PROGRAMS / name).read_bytes())


def stock_testlib(patched):
    """The only testlib.h that a package registry has is DOMjudge's variant; this restores the usual protocol."""
    text = Path(patched).read_text()
    for name, code in {"OK": 0, "WA": 1, "PE": 2, "DIRT": 4, "UNEXPECTED_EOF": 8}.items():
        text = re.sub(rf"(define {name}_EXIT_CODE) 4[23]\b", rf"\1 {code}", text)
    text = re.sub(r"resultName = make_new_file_in_a_dir\(arg.\[3\]\);", "", text)
    text = text.replace("ouf.init(stdin, _output);\n    ouf.skipBom();", "ouf.init(args[2], _output);")
    text = text.replace("ans.init(args[2],", "ans.init(args[3],")
    return (
        text.replace(
            "if (argc >= 3)\n        ans.init(argv[2],", "tout.open(argv[2], std::ios::out);\nans.init(argv[3],"
        )
        .replace('else\n        ans.name = "unopened answer stream";', "")
        .encode()
    )


@contextmanager
def opened(space, name="p", jobs=None):
    problem = load_problem(find_workspace(space.root), name)
    with Engine(problem.workspace, jobs) as engine:
        yield engine, problem


def answered(engine, problem):
    """The stored tests keep their names, and join the subtasks whose `tests` match."""
    tests, given, put = [], {}, engine.store.put_file
    for stored in (*problem.samples, *problem.own_tests):
        joins = [one.name for one in problem.subtasks if any(fnmatch(stored.name, glob) for glob in one.tests or "*")]
        sample, transcript = stored in problem.samples, stored.transcript and put(stored.transcript)
        tests.append(Test(stored.name, put(stored.input), None, sample, stored.name, "", tuple(joins), transcript))
        if stored.answer:
            given[stored.name] = put(stored.answer)
    return answer_tests(engine, problem, tests, given, silent)


@dataclass
class Built:
    tests: dict
    judged: dict
    diagnostics: list
    started: int
    basis: tuple

    def said(self, level):
        return "\n".join(str(one) for one in self.diagnostics if one.level == level)

    def answer(self, test):
        return self.tests[test].answer.path.read_bytes()


def build(space, name="p", jobs=None):
    with opened(space, name, jobs) as (engine, problem):
        done = answered(engine, problem)
        verdicts = judge_solutions(engine, Finished(problem, done.tests, {}, reference=done.reference), silent)
        tests = {test.source_name: test for test in done.tests}
        judged = {one.name: one for one in verdicts.judged}
        return Built(tests, judged, [*done.diagnostics, *verdicts.diagnostics], engine.started, verdicts.basis)
