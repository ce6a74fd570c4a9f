"""Checkers, interactors and comparisons of other judges give an output the share that they gave it there."""

import subprocess
from fractions import Fraction

import pytest
from formats.readers.packages import doubling
from formats.readers.test_listing_judges import cms, dmoj, lemon, lemon_subtask, qduoj, syzoj, uoj
from judging.setups import opened

from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Judge
from judgepack.judging.portable import port

HALF = Fraction(1, 2)
# Each program takes 4 for right and 5 for half right, and learns that from both the input, 2, and the answer, 4.
C = """\
#include <stdio.h>
#include <stdlib.h>
static int number(const char *path) {{ int n = -1; fscanf(fopen(path, "r"), "%d", &n); return n; }}
static double share(const char *given, const char *answer, int got) {{
    return got == 2 * number(given) ? 1 : got == number(answer) + 1 ? 0.5 : 0;
}}
int main(int argc, char **argv) {{ int got = -1; {} }}
"""
PYTHON = """\
import sys
def share(given, answer, output):
    given, answer, got = (int(open(path).read()) for path in (given, answer, output))
    return 1 if got == 2 * given else 0.5 if got == answer + 1 else 0
"""
MODULE = """\
from dmoj.result import CheckerResult
from dmoj.utils.unicode import utf8text
def check(process_output, judge_output, judge_input, point_value, **kwargs):
    got = int(utf8text(process_output))
    return CheckerResult(True, point_value / 2) if got == int(judge_output) + 1 else got == 2 * int(judge_input)
"""
LATE_SCORE = """\
#include <fstream>
std::ofstream score;
int main(int, char **argv) {
    int got;
    std::ifstream(argv[2]) >> got;
    score.open(argv[5]);
    score << (got == 4 ? 10 : got == 5 ? 5 : 0);
}
"""
COCI = 'if (part == 0.5) fputs("close\\npartial 1/2\\n", stderr); exit(part == 1 ? 0 : part ? 7 : 1);'
ASK = 'printf("2\\n"); fflush(stdout); scanf("%d", &got);'
MANAGER = """FILE *to = fopen(argv[2], "w"), *from = fopen(argv[1], "r"); int n; scanf("%d", &n);
    fprintf(to, "%d\\n", n); fflush(to); fscanf(from, "%d", &got); puts(got == 2 * n ? "1" : got == 5 ? "0.5" : "0");"""


def bridged(kind, name="a.c"):
    return f"checker: {{name: bridged, args: {{files: [{name}], lang: C, type: {kind}}}}}"


GRADED = {
    "cms": cms(**{"cor/correttore.c": C.format('printf("%f\\n", share(argv[1], argv[2], number(argv[3])));')}),
    "cms python": cms(**{"check/checker": f"#!/usr/bin/env python3\n{PYTHON}print(share(*sys.argv[1:]))"}),
    "cms manager": cms(**{"check/manager.c": C.format(MANAGER)}),
    "syzoj": doubling("", 1)
    | {"spj_c.c": C.format('printf("%g", 100 * share("input", "answer", number("user_out")));')},
    "syzoj python": doubling("", 1) | {"spj_python3.py": PYTHON + 'print(100 * share("input", "answer", "user_out"))'},
    "syzoj interactor": syzoj("interactor: {fileName: a.c}")
    | {
        "a.c": C.format(
            ASK + 'fprintf(fopen("score.txt", "w"), "%g", got == 3 ? -1 : 100 * share("input", "answer", got));'
        )
    },
    "lemon": lemon({"comparisonMode": 4, "specialJudge": "spj.exe", "testCases": [lemon_subtask(10, 1)]})
    | {"data/spj.cpp": LATE_SCORE},
    "coci": dmoj(bridged("coci")) | {"a.c": C.format("double part = share(argv[1], argv[3], number(argv[2]));" + COCI)},
    "coci interactor": dmoj("interactive: {files: a.c, type: coci}")
    | {"a.c": C.format(ASK + "double part = share(argv[1], argv[2], got);" + COCI)},
    "dmoj module": dmoj("checker: a.py") | {"a.py": MODULE},
}


def shares(space, problem, answer, outputs):
    with opened(space, problem) as (engine, loaded):
        judge = Judge(engine, loaded)
        return [judge.check(b"2\n", output.encode(), answer.encode()).share for output in outputs]


@pytest.mark.parametrize("judge", GRADED)
def test_partial_credit_comes_through(bring, space, judge):
    bring(GRADED[judge], name="p")
    assert shares(space, "p", "4\n", ["4\n", "5\n", "3\n"]) == [1, HALF, 0]


@pytest.mark.parametrize("judge", ["syzoj", "coci"])
def test_a_wrapped_checker_can_be_exported_in_turn(bring, space, tmp_path, judge):
    bring(GRADED[judge], name="p")
    with opened(space, "p") as (engine, problem):
        source = port(engine, problem, "cms").files["checker.cpp"]
    subprocess.run(["g++", "-w", "-x", "c++", "-", "-o", "checker"], input=source, cwd=tmp_path, check=True)
    earned = []
    for output in "453":
        for name, text in (("in", "2"), ("ans", "4"), ("out", output)):
            (tmp_path / name).write_text(text)
        earned.append(float(subprocess.check_output(["./checker", "in", "ans", "out"], cwd=tmp_path)))
    assert earned == [1, 0.5, 0]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.c", C.format("got = number(argv[2]); return got == 9 ? 2 : share(argv[1], argv[3], got) < 1;")),
        (
            "a.py",
            PYTHON + "sys.exit(2 if '9' in open(sys.argv[2]).read() else int(share(*sys.argv[1::2], sys.argv[2]) < 1))",
        ),
    ],
)
def test_an_ending_that_the_judge_would_not_take_is_no_verdict(bring, space, name, source):
    bring(dmoj(bridged("default", name)) | {name: source}, name="p")
    assert shares(space, "p", "4\n", ["4\n", "5\n"]) == [1, 0]
    with pytest.raises(CheckerFault, match="no verdict that DMOJ would take"):
        shares(space, "p", "4\n", ["9\n"])


def test_a_manager_talks_to_a_running_solution(bring, space):
    space.write("contest.yaml", "defaults: {formats: [icpc-2025]}")
    files = {"sol/solution.py": "print(2 * int(input()))", "sol/five.py": "# @check-partial-score: *\nprint(5)"}
    bring(GRADED["cms manager"] | files | {"statement/english.md": "Double it."})
    (report,) = space.json("build")["problems"]
    assert [each["score"] for each in report["solutions"]] == [100, 50]


OUTPUTS = {
    "same": "1 2\n3\n",
    "open": "1 2\n3",
    "crlf": "1 2\r\n3\r\n",
    "trailing": "1 2 \n3\n",
    "leading": " 1 2\n3\n",
    "wide": "1\t 2\n3\n",
    "gap": "1 2\n\n3\n",
    "tail": "1 2\n3\n\n",
    "joined": "1 2 3\n",
    "near": "1.004 2\n3\n",
    "short": "1 2\n",
}
COMPARISONS = [
    (cms(), "same open crlf trailing leading wide tail"),
    (dmoj(), "same open crlf trailing leading wide gap tail"),
    (dmoj("checker: {name: floatsabs, args: {precision: 2}}"), "same open crlf trailing leading wide gap tail near"),
    (dmoj("checker: rstripped"), "same crlf trailing"),
    (dmoj("checker: identical"), "same"),
    (syzoj(), "same open crlf trailing wide gap tail"),
    (qduoj(), "same open tail"),
    (uoj(use_builtin_checker="fcmp"), "same open crlf tail"),
]


def test_the_judges_own_comparisons(bring, space):
    for at, (files, passing) in enumerate(COMPARISONS):
        bring(files, name=f"p{at}")
        earned = shares(space, f"p{at}", OUTPUTS["same"], OUTPUTS.values())
        assert " ".join(name for name, share in zip(OUTPUTS, earned, strict=True) if share) == passing


def test_dmojs_linecount_gives_a_share_for_each_line(bring, space):
    bring(dmoj("checker: linecount"), name="p")
    assert shares(space, "p", "1\n2\n", [" 1\n\n2 ", "1\n3\n", "1\n", "1\n2\n3\n", "2\n"]) == [1, HALF, HALF, 0, 0]
