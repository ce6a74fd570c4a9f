import pytest
from formats.readers.packages import DOUBLE, PNG, Link, as_folder, as_zip, doubling, inside

from judgepack.diagnostics import Rejected
from judgepack.workspace.model import MIB

BARE = {"problem.yaml": "name: Double\n", **doubling("data/sample/", 1), **doubling("data/secret/", 2)}
BOUNDED = """\
import sys
limit = int(sys.argv[1].removeprefix("max="))
def check(n):
    return 1 <= n <= limit
code = 42 if check(int(input())) else 43
sys.exit(code)
"""
UNTIDY = {
    "problem.yaml": b"\xef\xbb\xbfauthor: Ann\r\nlicense: cc by-sa\r\nkeywords: easy\r\nlimits:\r\n  memory: 512\r\n",
    ".timelimit": "1.5\r\n",
    "problem_statement/problem.en.tex": r"""
        \problemname{Double \& Quit}
        \illustration{0.3}{pic}{Photo by Ann}
        \newcommand{\maxn}{10^5}
        Double $n \le \maxn$.
        \section*{Input}
        \input{shape}
        """,
    "problem_statement/shape.tex": "One ``integer''.\n",
    "problem_statement/pic.png": PNG,
    **doubling("data/sample/", 1),
    **doubling("data/secret/", 9, 10),
    "data/secret/deep/a.in": b"7\r\n",
    "data/secret/deep/a.ans": b"14\r\n",
    "data/secret/deep/a.desc": "odd\n",
    "data/secret/.DS_Store": "junk",
    "input_format_validators/format.ctd": b"INT(1, 10, n) NEWLINE\r\nEOF\r\n",
    "input_format_validators/format.viva": "<n>;",
    "submissions/accepted/double.py": DOUBLE,
    "submissions/accepted/old.py": "print 2 * input()\n",
    "submissions/accepted/lazy.hs": "main = readLn >>= print . (* 2)\n",
    "submissions/accepted/parts/main.py": "from twice import twice\nprint(twice(int(input())))\n",
    "submissions/accepted/parts/twice.py": "def twice(n):\n    return 2 * n\n",
    "submissions/wrong_answer/square.py": "print(int(input()) ** 2)\n",
    "submissions/unsure/odd.py": DOUBLE,
    "attachments/tool.py": "",
}


def test_an_untidy_package_arrives_whole_and_builds(bring, space):
    got = bring({**inside("upload/double", UNTIDY), "__MACOSX/upload/._double": "junk"}, as_zip)
    problem = got.problem
    assert (problem.id, problem.title(), problem.author, problem.license) == (
        "double",
        "Double & Quit",
        "Ann",
        "cc by-sa",
    )
    assert (problem.time_limit, problem.memory_limit, problem.imported) == (1.5, 512 * MIB, True)
    assert (got.samples, got.inputs) == (["1"], ["10", "9", "7"])
    assert problem.own_tests[2].reason == "odd"
    statement = got.text("statement.en.md")
    for text in ("![](pic.png){width=30%}", "Photo by Ann", r"$n \le 10^5$", "## Input\n\nOne “integer”."):
        assert text in statement
    assert got.solutions == [
        *(f"accepted/{name}" for name in ("double.py", "lazy.hs", "old.py2", "parts")),
        "wrong_answer/square.py",
    ]
    for left in ("`keywords`", "format.viva", "unsure/odd.py", "lazy.hs", "old.py"):
        assert left in got.said
    assert list(got.problem.attachments) == ["tool.py"]
    assert "junk" not in got.said and "DS_Store" not in got.said
    space.run("build", "--format", "hydro")
    for text, code in (("10\n", 0), ("11\n", 1), ("03\n", 1)):
        space.run("validate", "double", space.write("try.in", text), code=code)


GROUP = "on_reject: break\naccept_score: {}\ngrader_flags: min\ninput_validator_flags: max={}\n"
SCORED = {
    "problem.yaml": "type: scoring\n",
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted\n",
    "data/secret/g1/testdata.yaml": GROUP.format(30, 5),
    "data/secret/g2/testdata.yaml": GROUP.format(70, 100),
    **doubling("data/sample/", 1),
    **doubling("data/secret/g1/", 2),
    **doubling("data/secret/g2/", 50),
    **{f"data/secret/g2/1.{end}": Link(f"../../sample/1.{end}") for end in ("in", "ans")},
    **{f"data/secret/g2/2.{end}": Link(f"../../../first/2.{end}") for end in ("in", "ans")},
    "first": Link("data/secret/g1/"),
    "input_validators/bounded.py": BOUNDED,
    "submissions/partially_accepted/small.py": "print(2 * min(int(input()), 5))\n",
}


@pytest.mark.parametrize("pack", [as_folder, as_zip])
def test_linked_tests_are_one_test_in_several_subtasks(bring, pack):
    got = bring(SCORED, pack)
    assert got.subtasks == [("g1", 30, "all", "", "2"), ("g2", 70, "all", "", "2 1 50")]
    assert got.samples == ["1"]


def test_the_draft_may_score_with_the_legacy_keys(bring):
    got = bring(SCORED | {"problem.yaml": "problem_format_version: 2023-07-draft\ntype: scoring\n"})
    assert [subtask.points for subtask in got.problem.subtasks] == [30, 70]


def test_each_group_is_validated_with_its_own_flags(bring, space):
    got = bring(SCORED)
    assert (got.keys["validators"], got.keys["subtasks"][0]["validators"]) == (
        ["bounded.py max=100"],
        ["bounded.py max=5"],
    )
    space.run("build")
    space.write("problems/double/tests/g1-2.in", "6\n")
    assert "does not satisfy" in space.run("build", code=1).text


@pytest.mark.parametrize(
    ("settings", "subtasks"),
    [
        (
            {"": "on_reject: continue\naccept_score: 5"},
            [("a", 10, "sum", "", "1 2"), ("b-c", 5, "all", "", "3"), ("b-d", 5, "all", "", "4")],
        ),
        (
            {"": "on_reject: continue\naccept_score: 40", "a/": "grader_flags: avg", "b/": "grader_flags: min"},
            [("a", 40, "sum", "", "1 2"), ("b", 40, "all", "", "3 4")],
        ),
        (
            {"a/": "accept_score: 9\ngrader_flags: min", "b/": "grader_flags: min"},
            [("a", 9, "all", "", "1 2"), ("b", 1, "all", "a", "3 4")],
        ),
    ],
)
def test_nested_legacy_groups(bring, settings, subtasks):
    tests = doubling("data/secret/a/", 1, 2) | doubling("data/secret/b/c/", 3) | doubling("data/secret/b/d/", 4)
    keys = {f"data/secret/{folder}testdata.yaml": text for folder, text in settings.items()}
    assert bring({"problem.yaml": "type: scoring\n", **tests, **keys}).subtasks == subtasks


@pytest.mark.parametrize(
    ("version", "name", "first", "second"),
    [
        ("2025-09", "test_group", "max_score: 40", "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a"),
        (
            "2023-07-draft",
            "testdata",
            "scoring: {score: 40}",
            "scoring: {score: 60, aggregation: sum, require_pass: [secret/a]}",
        ),
    ],
)
def test_the_newer_versions(bring, version, name, first, second):
    got = bring(
        {
            "problem.yaml": f"""
                problem_format_version: {version}
                type: [scoring]
                name: {{en: Double, sv: Dubbel}}
                credits: {{authors: [Ann, {{name: Bo}}]}}
                limits: {{time_limit: 0.25, output: 16}}
                constants: {{factor: 2}}
                """,
            "statement/problem.en.md": "Multiply by {{factor}}.\n\n{{nextsample}}\n",
            f"data/secret/a/{name}.yaml": first,
            f"data/secret/b/{name}.yaml": second,
            **doubling("data/secret/a/", 1),
            **doubling("data/secret/b/", 2, 3),
            "submissions/accepted/a.py": "print({{factor}} * int(input()))\n",
            "submissions/rejected/b.py": "print(2)\n",
            "submissions/submissions.yaml": "rejected/b.py: {score: 40}\n",
        }
    )
    assert got.subtasks == [("a", 40, "all", "", "1"), ("b", 60, "sum", "a", "2 3")]
    assert (got.problem.title("sv"), got.problem.author) == ("Dubbel", "Ann, Bo")
    assert (got.problem.time_limit, got.problem.output_limit) == (0.25, 16 * MIB)
    assert got.text("statement.en.md").strip().endswith("Multiply by 2.")
    assert got.problem.solutions[0].path.read_text() == DOUBLE
    assert [(each.name, each.score) for each in got.problem.solutions[1:]] == [("partially_accepted/b.py", 40)]


@pytest.mark.parametrize(
    ("root", "subtasks"),
    [
        ("on_reject: continue", [("sample", 5, "all", "", "1"), ("all", 5, "all", "", "2")]),
        ("grader_flags: ignore_sample", [("sample", 0, "all", "", "1"), ("all", 5, "all", "sample", "2")]),
    ],
)
def test_legacy_samples_earn_points_or_stop_the_judging(bring, root, subtasks):
    got = bring(BARE | {"problem.yaml": "type: scoring", "data/testdata.yaml": f"accept_score: 5\n{root}"})
    assert (got.subtasks, got.undecided) == (subtasks, "")


def test_a_group_after_a_break_needs_all_before_it_and_not_its_neighbours(bring):
    tests = doubling("data/secret/a/", 1) | doubling("data/secret/b/c/", 2) | doubling("data/secret/b/d/", 3)
    got = bring({"problem.yaml": "type: scoring", "data/secret/b/testdata.yaml": "on_reject: continue", **tests})
    assert [(name, needs) for name, _, _, needs, _ in got.subtasks] == [("a", ""), ("b-c", "a"), ("b-d", "a")]


def test_samples_are_shown_as_their_author_shows_them(bring, space):
    hinted = {"1.in": "1\n", "1.ans": "2 hint\n", "1.out": "2\n", "2.in": "3 seed\n", "2.ans": "6 hint\n"}
    hinted |= {"2.in.statement": "3\n", "2.ans.statement": "6\n", "3.in.statement": "only shown\n"}
    files = {"statement/problem.en.md": "Double.\n", **doubling("data/secret/", 5), **inside("data/sample", hinted)}
    got = bring(files | {"problem.yaml": "problem_format_version: 2025-09"})
    assert (got.text("samples/1.ans"), got.samples) == ("2 hint\n", ["1", "3 seed"])
    space.run("build")
    page = (space.root / "out/double/statement.en.html").read_text()
    assert "only shown" in page and "hint" not in page and "seed" not in page


@pytest.mark.parametrize("pack", [as_folder, as_zip])
def test_links_that_judging_does_not_need_are_listed(bring, pack):
    away = Link("../../../../shared/file")
    links = ["answer_validators/notes.txt", "input_validators/v/v.h", "submissions/accepted/a.py", "data/secret/2.png"]
    files = {"input_validators/v/v.cpp": "", "problem_statement/problem.md": "![](p.png)"}
    got = bring(BARE | files | dict.fromkeys([*links, "problem_statement/p.png"], away), pack)
    assert (got.inputs, got.solutions, got.undecided) == (["2"], [], "")
    assert all(name in got.said for name in ("notes.txt", "v.h", "a.py", "2.png", "p.png"))


def test_domjudges_variant(bring):
    got = bring(
        {
            "domjudge-problem.ini": "name = \"Twice; again\"\ntimelimit='3' ; seconds\n",
            "problem.pdf": b"%PDF-1.4",
            **doubling("data/secret/", 2),
            "submissions/accepted/slow.py": "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n",
            "submissions/wrong_answer/any.py": "# @EXPECTED_RESULTS@: WRONG-ANSWER,RUN-ERROR\n",
            "output_validators/mine/check.py": "raise SystemExit(42)\n",
            "output_validators/answers.ctd": "",
            "output_validators/answers.viva.template": "",
        }
    )
    assert (got.problem.title(), got.problem.time_limit) == ("Twice; again", 3)
    assert got.problem.statements["en"].name == "statement.en.pdf"
    assert got.solutions == ["brute_force/slow.py", "rejected/any.py"]
    assert got.problem.kind.decider.protocol == "icpc"


def test_a_missing_time_limit_is_the_workspaces_or_an_open_guess(bring, space):
    assert "no time limit" in bring(BARE, name="first").said
    space.write("contest.yaml", "defaults: {time_limit: 7s}\n")
    got = bring(BARE, name="second")
    assert (got.problem.time_limit, "time limit" in got.said) == (7, False)


def test_an_interactive_sample_without_an_input_is_shown_in_the_statement(bring):
    got = bring(
        {
            "problem.yaml": "validation: custom interactive\n",
            "problem_statement/problem.tex": "Guess.",
            "data/sample/1.interaction": ">5\n<correct\n",
            "data/secret/1.in": "5\n",
            "output_validators/talk/talk.py": "raise SystemExit(42)\n",
        }
    )
    assert got.problem.kind.decider.protocol == "icpc"
    assert ">5\n<correct\n" in got.text("statement.en.md")


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("limits: {memory: lots}", "`memory`"),
        ("name: [", "problem.yaml:1"),
        (".timelimit", "not what the format allows"),
        ("limits: {time_limit: 9999}", "cannot be a problem here"),
    ],
)
def test_what_cannot_be_a_problem_is_refused_with_its_cause(bring, space, config, cause):
    with pytest.raises(Rejected, match=cause):
        bring(BARE | {"problem.yaml": config})
    assert [path.name for path in space.root.rglob("*")] == ["problems"]


def test_only_what_another_machine_cannot_explain_fails_the_build(bring, space):
    excused = {
        "time_limit_exceeded/fast.py": DOUBLE,
        "time_limit_exceeded/wrong.py": "print(0)\n",
        "accepted/hungry.py": "x = 'x' * 10**8\n" + DOUBLE,
    }
    blamed = {"accepted/wrong.py": "print(0)\n", "wrong_answer/right.py": DOUBLE}
    bring(BARE | inside("submissions", excused | blamed) | {"problem.yaml": "limits: {memory: 64}"})
    (report,) = space.json("build", code=1)["problems"]
    said = [each for each in report["diagnostics"] if each["message"].startswith("it is in")]
    levels = {each["place"]["file"].removeprefix("reference/double/"): each["level"] for each in said}
    assert levels == dict.fromkeys(excused, "warning") | dict.fromkeys(blamed, "error")


def test_python_2_is_told_from_python_3(bring):
    sources = {
        "a.py2": "#!/usr/bin/env python2\nprint(3 / 2)\n",
        "b.py2": "print(int(raw_input()))\n",
        "c.py2": "for n in 1, 2: print n\n",
        "d.py": "import sys\nif sys.version_info[0] < 3:\n    range = xrange\n",
        "e.py": "def north(lat, long):\n    return long\n",
    }
    got = bring(BARE | {f"submissions/accepted/{name[0]}.py": source for name, source in sources.items()})
    assert got.solutions == [f"accepted/{name}" for name in sources]


def test_an_export_keeps_its_test_names_and_the_solutions_that_are_not_run(space):
    files = {"problem.yaml": "limits: {time_limit: 2}", "submissions_not_run/accepted/double.py": DOUBLE}
    files |= {"data/secret/01-low.in": "1\n", "data/secret/02-high.in": "9\n"}
    space.run("import", as_folder(space.root / "double", files))
    report = space.json("build", "double")["problems"][0]
    assert [test["name"] for test in report["tests"]] == ["01-low", "02-high"]
    assert [solution["name"] for solution in report["solutions"]] == ["accepted/double.py"]


def test_a_package_whose_secret_tests_are_yet_to_be_generated(space):
    files = {"problem.yaml": "name: Double\n", "data/testdata.yaml": "output_validator_flags: float_tolerance 1e-6\n"}
    files |= doubling("data/sample/", 1) | doubling("old/", 1) | {"old/notes.txt": "unique\n"}
    said = space.run("import", as_folder(space.root / "double", files)).text
    assert "checker: float 1e-6" in (space.root / "problems/double/problem.yaml").read_text()
    assert said.count("old/") == 1 and "old/notes.txt" in said, "copies of what is carried over are not listed"
