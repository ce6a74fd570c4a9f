"""An imported problem accepts the outputs that its judge accepted, and no others."""

from pathlib import Path

import pytest
from formats.readers.packages import doubling
from judging.setups import opened, stock_testlib

from judgepack.judging.judge import Judge

READ_BOTH = """
#include <stdio.h>
#include <stdlib.h>
static int number(const char *path) {{ int n = -1; fscanf(fopen(path, "r"), "%d", &n); return n; }}
int main(int argc, char *argv[]) {{ /* }} */
    {}
}}
"""


def accepted(space, answer, outputs):
    with opened(space, "double") as (engine, problem):
        judge = Judge(engine, problem)
        return [output for output in outputs if judge.accepts(b"2\n", output.encode(), answer.encode())]


def hydro(config, **files):
    return {
        "testdata/config.yaml": config,
        **doubling("testdata/", 2),
        **{f"testdata/{k.replace('_', '.')}": v for k, v in files.items()},
    }


@pytest.mark.parametrize(
    ("flags", "answer", "checker", "right", "wrong"),
    [
        ("", "Yes 4\n", "caseless", ["yES\n4"], ["no 4", "Yes 4.0"]),
        ("case_sensitive", "Yes 4\n", "tokens", ["Yes  4"], ["yes 4"]),
        ("float_tolerance 1e-2", "4e1\n", "float 1e-2", ["40.3"], ["41"]),
        ("float_absolute_tolerance .1", "40\n", "float absolute .1", ["40.05"], ["40.3"]),
        (
            "float_relative_tolerance 0.1",
            "Yes 40\n",
            "comparing.cpp",
            ["YES 43"],
            ["Yes 45", "Yes", "Yes 40 0", "Yes nan"],
        ),
        ("space_change_sensitive", "Yes 4\n", "comparing.cpp", ["yes 4\n"], ["Yes  4\n", "Yes 4", " Yes 4\n"]),
    ],
)
def test_the_default_validators_flags(bring, space, flags, answer, checker, right, wrong):
    got = bring({"problem.yaml": f"validator_flags: {flags}", "data/secret/1.in": "2\n", "data/secret/1.ans": answer})
    assert got.keys.get("checker") in (checker, f"{checker} {flags}")
    assert accepted(space, answer, right + wrong) == right


@pytest.mark.parametrize(
    ("kind", "right"), [("default", ["4 5", "4 5\r\n", "4 5 \n\n"]), ("strict", ["4 5", "4 5\r\n"])]
)
def test_hydros_own_comparisons(bring, space, kind, right):
    bring(hydro(f"checker_type: {kind}"))
    assert accepted(space, "4 5\n", ["4 5", "4 5\r\n", "4 5 \n\n", "4\n5\n", "4  5\n"]) == right


@pytest.mark.parametrize(
    ("protocol", "name", "body"),
    [
        ("hustoj", "spj_cc", "if (number(argv[3]) < number(argv[2])) exit(1);"),
        ("qduoj", "spj_c", 'int n; scanf("%d", &n); return number(argv[2]) < n + number(argv[1]);'),
        ("lemon", "spj_c", 'fprintf(fopen(argv[5], "w"), "%s", number(argv[2]) < number(argv[3]) ? "0" : argv[4]);'),
    ],
)
def test_other_judges_protocols_are_adapted(bring, space, protocol, name, body):
    config = f"checker_type: {protocol}\nchecker: {name.replace('_', '.')}"
    bring(hydro(config, **{name: READ_BOTH.format(body)}))
    assert accepted(space, "4\n", ["3", "4", "5"]) == ["4", "5"]


@pytest.mark.parametrize(
    "files",
    [
        hydro("checker_type: syzoj\nchecker: spj.pas", spj_pas="begin write(100) end."),
        hydro("checker_type: testlib\nchecker: absent.cc"),
        doubling("data/secret/a/", 1)
        | doubling("data/secret/b/", 2)
        | {"data/secret/b/testdata.yaml": "output_validator_flags: case_sensitive"},
    ],
)
def test_no_other_checker_stands_in_for_one_that_cannot_be_carried_over(bring, files):
    assert any("the checker is not carried over" in sentence for sentence in bring(files).keys["undecided"])


def test_a_checker_may_lack_its_testlib_and_give_percent(bring):
    source = '#include "testlib.h"\nint main() { registerTestlibCmd(); quitp(40); }\n'
    case = "cases: [{input: 2.in, output: 2.ans}]"
    config = f"checker_type: testlib\nchecker: chk.cc\nsubtasks: [{{score: 30, {case}}}, {{score: 70, {case}}}]"
    got = bring(hydro(config, chk_cc=source) | {"problem.yaml": "title: Double", "problem.md": "Double."})
    assert "needs testlib.h" in got.said and "points / 100" in got.text("checkers/chk.cc")


@pytest.mark.consumer
def test_a_polygon_interactor_is_followed_by_its_checker(bring, space, need):
    program = '#include "testlib.h"\nint main(int argc, char **argv) {{ {} }}\n'
    talk = (
        "registerInteraction(argc, argv); std::cout << inf.readInt() << std::endl; tout << ouf.readInt() << std::endl;"
    )
    check = 'registerTestlibCmd(argc, argv); quitf(ouf.readInt() == ans.readInt() ? _ok : _wa, "compared");'
    bring(
        {
            "problem.xml": """<problem><judging><testset name="tests">
                <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><tests><test/></tests>
                </testset></judging><assets>
                <checker><source path="files/check.cpp"/></checker>
                <interactor><source path="files/talk.cpp"/></interactor>
                </assets></problem>""",
            "files/testlib.h": stock_testlib(Path(need("include/testlib.h"))),
            "files/talk.cpp": program.format(talk + 'quitf(_ok, "heard");'),
            "files/check.cpp": program.format(check),
            "tests/01": "2\n",
            "tests/01.a": "4\n",
        }
    )
    assert accepted(space, "4\n", ["4\n", "5\n", "x\n"]) == ["4\n"]
