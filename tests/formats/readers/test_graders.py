"""Graders and attachments as other tools keep them. The round trips are in formats/test_kinds.py."""

import pytest
from formats.readers.packages import DOUBLE, doubling
from formats.readers.test_listing_judges import PAIRS, cms, dmoj, syzoj, uoj
from formats.readers.test_polygon import descriptor, numbered

MAIN = "int twice(int);\nint main() { return twice(0); }\n"
ICPC = {"problem.yaml": "name: Double", **doubling("data/sample/", 1), **doubling("data/secret/", 2)}
RESOURCE = """<files><resources><file path="files/grader.cpp"><assets><asset name="solution"/></assets></file>
</resources></files></problem>"""
GRADERS = {
    "luogu": (PAIRS | {"interactive_lib.cpp": MAIN}, ("cpp",), ""),
    "syzoj": (
        syzoj("extraSourceFiles: [{language: cpp, files: [{name: a, dest: t.h}]}]") | {"a": MAIN},
        ("cpp",),
        "",
    ),
    "polygon": (
        {"problem.xml": descriptor("<test/>").replace("</problem>", RESOURCE), "files/grader.cpp": MAIN, **numbered(1)},
        ("cpp",),
        "",
    ),
    "cms": (cms(**{"sol/grader.c": MAIN, "sol/grader.pas": "", "att/grader.c": MAIN}), ("c",), ""),
    "dmoj": (
        dmoj("signature_grader: {entry: a.c, header: a.h}") | {"a.c": MAIN, "a.h": ""},
        ("c", "cpp"),
        "must itself include a.h",
    ),
    "uoj": (uoj(with_implementer="on"), (), "the package has none"),
    "icpc": (ICPC | {"include/cpp/g.cpp": MAIN, "submissions/accepted/a.py": DOUBLE}, ("cpp",), "every language"),
}


@pytest.mark.parametrize("name", GRADERS)
def test_a_grader_is_carried_over_or_undecided(bring, name):
    files, languages, doubt = GRADERS[name]
    got = bring(files)
    assert (got.problem.grader.languages if got.problem.grader else ()) == languages
    assert doubt in got.undecided if doubt else not got.undecided
    if name == "dmoj":
        assert "#define SIGNATURE_GRADER" in got.text("graders/a.h")
    if name == "cms":
        assert got.keys["grader"] == ["attachments/grader.c"] and "grader.pas" in got.said


def test_no_secret_becomes_an_attachment(bring):
    handed_out = {"attachments/tool.py": "", "attachments/big.in": "4\n", "attachments/a.py": DOUBLE}
    got = bring(ICPC | handed_out | {"submissions/accepted/a.py": DOUBLE})
    assert list(got.problem.attachments) == ["tool.py"]
    assert "a secret test or a solution: a.py and big.in" in got.said


def test_a_stub_that_opens_pipes_gets_the_standard_streams(bring, space):
    manager = """#include <stdio.h>
        int main(int, char **v) { int n, m = 0; scanf("%d", &n); FILE *to = fopen(v[2], "w"), *from = fopen(v[1], "r");
        fprintf(to, "%d\\n", n); fflush(to); fscanf(from, "%d", &m); printf("%d\\n", m == 2 * n); }"""
    stub = """#include <stdio.h>
        int twice(int);
        int main(int c, char **v) { int n; FILE *from = fopen(v[1], "r"), *to = fopen(v[2], "w");
        fscanf(from, "%d", &n); fprintf(to, "%d\\n", twice(n)); fflush(to); }"""
    bring(cms(**{"check/manager.cpp": manager, "sol/stub.c": stub}))
    solution = space.write("twice.c", "int twice(int n) { return n < 3 ? 2 * n : 0; }\n")
    assert space.json("judge", "add", solution, code=None)["solutions"][0]["score"] == 40
