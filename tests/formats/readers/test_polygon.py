import json
from pathlib import Path

import pytest
from formats.readers.packages import DOUBLE, PNG, as_zip, inside
from judging.setups import stock_testlib

from judgepack.workspace.model import MIB


def descriptor(tests, groups="", assets="", judging="", name="double"):
    return f"""<?xml version="1.0" encoding="utf-8" standalone="no"?>
    <problem revision="3" short-name="{name}">
    <names><name language="english" value="Double"/><name language="russian" value="Удвоение"/></names>
    <judging {judging}><testset name="pretests"/><testset name="tests">
      <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>{tests}</tests><groups>{groups}</groups>
    </testset></judging>
    <files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
    <assets>{assets or '<checker name="std::ncmp.cpp"/>'}</assets></problem>"""


def numbered(count):
    return {
        f"tests/{at:02}{end}": f"{at * factor}\r\n".encode()
        for at in range(1, count + 1)
        for end, factor in (("", 1), (".a", 2))
    }


def test_tests_that_are_only_commands_keep_their_place(bring, space):
    tests = """<test method="manual" sample="true"/><test method="generated" cmd="gen 7"/><test method="manual"/>
        <test method="generated" cmd="gen it's"/>"""
    assets = """<checker name="std::wcmp.cpp"><source path="files/check.cpp"/></checker><solutions>
        <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
        <solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution>
        <solution tag="presentation-error"><source path="solutions/pe.py" type="python.3"/></solution>
        <solution tag="do-not-run"><source path="solutions/idea.py" type="python.3"/></solution></solutions>"""
    properties = {
        "legend": r"Print \t{YES}~--- <<so>>. \includegraphics{p.png}",
        "input": "One $n$.",
        "tutorial": "Add.",
    }
    got = bring(
        {
            "problem.xml": descriptor(tests, assets=assets),
            "tests/01": b"1\r\n",
            "tests/03": b"3\r\n",
            "files/gen.py": "import sys\nprint(len(sys.argv[1]) * 10)\n",
            "files/check.cpp": "",
            "solutions/main.py": DOUBLE,
            "solutions/old.py": DOUBLE,
            "solutions/pe.py": "print('x')\n",
            "solutions/idea.py": "",
            "statements/english/problem-properties.json": json.dumps(properties).encode(),
            "statements/english/p.png": PNG,
            "statements/english/example.01": "1\n",
            "statements/english/example.01.a": "2\n",
            "doall.sh": "",
        },
        as_zip,
    )
    assert (got.problem.time_limit, got.problem.memory_limit, got.problem.title("ru")) == (1.5, 64 * MIB, "Удвоение")
    assert got.solutions == ["accepted/main.py", "accepted/old.py2", "wrong_answer/pe.py"]
    assert got.text("statement.en.md") == "Print `YES`\u00a0— «so». ![](p.png)\n\n## Input\n\nOne $n$.\n"
    assert got.text("editorial.en.md") == "Add.\n"
    assert "idea.py" in got.said and "doall" not in got.said
    assert got.keys["tests"][1]["input"] == "3\r\n"
    space.run("build")
    assert b"".join(space.files("out/double/tests/*").values()).split() == b"2 1 20 10 6 3 80 40".split()


WRITERS = {
    "gen.py": "for n in 2, 3:\n    print(n * 11, file=open(str(n), 'w'))\n",
    "gen.c": """#include <stdio.h>
        int main() { fputs("22\\n", fopen("2", "w")); fputs("33\\n", fopen("3", "w")); }""",
}
SOLVED = """<checker name="std::wcmp.cpp"/>
    <solutions><solution tag="main"><source path="solutions/main.py"/></solution></solutions>"""


@pytest.mark.parametrize("name", WRITERS)
def test_a_generator_that_writes_several_files(bring, space, name):
    tests = '<test/><test cmd="gen" from-file="2"/><test cmd="gen" from-file="3"/>'
    described = descriptor(tests, assets=SOLVED).replace("gen.py", name)
    bring({"problem.xml": described, f"files/{name}": WRITERS[name], "solutions/main.py": DOUBLE, **numbered(1)})
    space.run("build")
    assert b"".join(space.files("out/double/tests/*.ans").values()).split() == [b"2", b"44", b"66"]


def test_pretests_follow_the_tests_that_they_do_not_repeat(bring):
    pretests = '<testset name="pretests"><tests><test/><test/></tests></testset>'
    described = descriptor("<test/><test/>").replace('<testset name="pretests"/>', pretests)
    files = {"pretests/01": b"2\r\n", "pretests/01.a": "4\n", "pretests/02": "7\n", "pretests/02.a": "14\n"}
    got = bring({"problem.xml": described, **numbered(2), **files})
    assert (got.inputs, got.undecided) == (["1", "2", "7"], "")


@pytest.mark.parametrize(
    "examples",
    [
        inside("statements/english", {"example.01": "one\n", "example.01.a": "2.0\n"}),
        inside("statement-sections/english", {"example.01": "one\n", "example.01.a": "2.0\n"}),
        {"statements/english/problem-properties.json": rb'{"sampleTests": [{"input": "one\n", "output": "2.0\n"}]}'},
    ],
)
def test_the_authors_own_examples_are_shown_and_the_tests_are_judged(bring, examples):
    got = bring({"problem.xml": descriptor('<test sample="true"/><test/>'), **numbered(2), **examples})
    texts = [got.text(f"samples/01.{ending}") for ending in ("in", "ans", "in.statement", "ans.statement")]
    assert texts == ["1\n", "2\n", "one\n", "2.0\n"]


def test_a_dialogue_is_shown_as_typed(bring):
    assets = '<checker name="std::wcmp.cpp"/><interactor><source path="files/talk.cpp"/></interactor>'
    files = inside("statements/english", {"example.01": b"\nhigher\n", "example.01.a": "? 1\n"})
    files |= {"files/talk.cpp": '#include "testlib.h"\n// registerInteraction', **numbered(2)}
    got = bring({"problem.xml": descriptor('<test sample="true"/><test/>', assets=assets), **files})
    assert (got.text("samples/01.in.statement"), got.text("samples/01.ans.statement")) == ("\nhigher\n", "? 1\n")


@pytest.mark.parametrize(("language", "code"), [("indonesian", "id"), ("klingon", "qaa")])
def test_a_statement_in_any_language(bring, language, code):
    described = descriptor("<test/>").replace("english", language)
    got = bring({"problem.xml": described, f"statement-sections/{language}/legend.tex": "Dua.", **numbered(1)})
    assert (got.text(f"statement.{code}.md"), got.problem.title(code)) == ("Dua.\n", "Double")


@pytest.mark.consumer
@pytest.mark.parametrize(
    ("judging", "full"),
    [('treat-points-from-checker-as-percent="true"', "(jury == 2 ? 0 : 100)"), ("", "(jury - 2) * 10")],
)
def test_quitp_gives_percent_or_points(bring, space, need, judging, full):
    source = f"""#include "testlib.h"
        int main(int argc, char **argv) {{
            registerTestlibCmd(argc, argv);
            int jury = ans.readInt(), got = ouf.readInt();
            quitp({full} * (got == jury ? 1 : 0.25), "read %d", got);
        }}"""
    tests = '<test sample="true"/><test points="20"/><test points="40"/>'
    assets = '<checker><source path="files/check.cpp"/></checker>'
    files = {"files/check.cpp": source, "files/testlib.h": stock_testlib(Path(need("include/testlib.h")))}
    assert not bring({"problem.xml": descriptor(tests, "", assets, judging), **numbered(3), **files}).undecided
    judged = space.json("judge", "double", space.write("four.py", "print(4)\n"), code=1)
    assert judged["solutions"][0]["score"] == 20 + 40 / 4


def test_groups_keep_their_points_policies_and_dependencies(bring):
    placed = [("0", 0), ("late", 0), ("late", 50), ("each", 10), ("each", 10), ("each", 30)]
    tests = "".join(
        f'<test group="{group}" points="{points}.0" sample="{str(group == "0").lower()}"/>' for group, points in placed
    )
    groups = """<group name="0" points-policy="each-test"/><group name="each" points-policy="each-test"/>
        <group name="late" points-policy="complete-group">
        <dependencies><dependency group="each"/></dependencies></group>"""
    got = bring({"problem.xml": descriptor(tests, groups), **numbered(6)})
    assert (got.samples, got.inputs) == (["1"], ["2", "3", "4", "5", "6"])
    assert got.subtasks == [
        ("each.1", 20, "sum", "", "4 5"),
        ("each.2", 30, "all", "", "6"),
        ("late", 50, "all", "each.1 each.2", "2 3"),
    ]


@pytest.mark.parametrize(
    ("name", "checker"),
    [("rcmp6", "float 1e-6"), ("nyesno", "yesno"), ("uncmp", "unordered tokens"), ("lcmp", "check.cpp")],
)
def test_a_standard_checker_is_a_built_in_one_only_where_they_agree(bring, name, checker):
    assets = f'<checker name="std::{name}.cpp"><source path="files/check.cpp"/></checker>'
    source = '#include "testlib.h"\nint main(int argc, char **argv) { registerTestlibCmd(argc, argv); }\n'
    files = {"files/check.cpp": source, "files/testlib.h": "// its own\n", **numbered(1)}
    got = bring({"problem.xml": descriptor("<test/>", assets=assets), **files})
    assert got.keys["checker"] == checker
    assert (got.problem.folder / "checkers/testlib.h").exists() == (name == "lcmp")


def test_a_contest_with_named_files(bring):
    files = {}
    for name in ("first", "second"):
        described = descriptor("<test/>", judging='input-file="in.txt" output-file=""', name=name)
        files |= inside(f"problems/{name}", {"problem.xml": described, **numbered(1)})
    got = bring(files)
    assert [each.problem for each in got.made] == ["first", "second"]
    assert (got.problem.input_file, got.problem.output_file) == ("in.txt", None)


def test_a_pasted_testlib_is_not_the_checkers_own_code(bring):
    source = "#ifndef _TESTLIB_H_\n// checker.group()\n#endif\nint main() { registerTestlibCmd(); }\n"
    assets = '<checker><source path="files/check.cpp"/></checker>'
    got = bring({"problem.xml": descriptor("<test/>", assets=assets), "files/check.cpp": source, **numbered(1)})
    assert (got.keys["checker"], got.undecided) == ("check.cpp", "")


@pytest.mark.parametrize(("verdict", "checker"), [("_wa", "c.cpp"), ("_ok", None)])
def test_a_checker_that_can_reject_follows_any_interactor(bring, verdict, checker):
    assets = '<checker><source path="files/c.cpp"/></checker><interactor><source path="files/talk.cpp"/></interactor>'
    source = f'registerTestlibCmd(); quitf({verdict}, "");'
    files = {"files/talk.cpp": "registerInteraction();", "files/c.cpp": source, **numbered(1)}
    keys = bring({"problem.xml": descriptor("<test/>", assets=assets), **files}).keys
    assert (keys["interactor"], keys.get("checker")) == ("talk.cpp", checker)


def test_windows_line_ends_are_mended_for_a_groups_validator(bring, space):
    strict = "import sys  # validator.group()\nsys.exit(43 if b'\\r' in sys.stdin.buffer.read() else 42)\n"
    assets = '<checker name="std::wcmp.cpp"/><validator><source path="files/v.py"/></validator>'
    tests = '<test group="a" points="40"/><test group="b" points="60"/>'
    bring({"problem.xml": descriptor(tests, assets=assets), "files/v.py": strict, **numbered(2)})
    assert "CR in line ends" in space.run("build").text
