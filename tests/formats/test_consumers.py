"""Other projects' own code reads the archives of the shipped problems, and judges as judgepack did."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
import yaml
from formats.kinds import add_kind
from formats.making import PARTIAL_CHECKER, unpack
from support import REPO, Space

from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.load import find_workspace, load_problem

pytestmark = pytest.mark.consumer
WORKSPACE = find_workspace(REPO)
SHIPPED = sorted(path.name for path in (REPO / "problems").iterdir())
COVERED_ELSEWHERE = ("course-order", "peak-finder")
"""verifyproblem is slow, and smaller problems below show it a Python checker and a grader."""
FOR_KATTIS = [
    problem
    for problem in SHIPPED
    if "icpc" in load_problem(WORKSPACE, problem).formats and problem not in COVERED_ELSEWHERE
]


@pytest.fixture(scope="module")
def copy(shipped, tmp_path_factory):
    """The shipped workspace with its cache, to build other formats in."""
    root = tmp_path_factory.mktemp("consumed") / "workspace"
    return Space(shutil.copytree(shipped.root, root, ignore=shutil.ignore_patterns("out")))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """The small problems share a cache, so that each is compiled and judged once for all the judges."""
    space = Space(tmp_path_factory.mktemp("small"))
    add_near_misses(space)
    for kind in ("graded", "relayed", "reported"):
        add_kind(space, kind)
    return space


def build(space, problem, name):
    """The archive, and the build's report."""
    space.run("build", problem, "--format", name)
    report = json.loads((space.root / "out" / problem / "report.json").read_text())
    return space.root / report["archives"][0]["path"], report


def loaded(space, problem):
    return load_problem(find_workspace(space.root), problem)


def call(*command, cwd, stdin="", **env):
    env = os.environ | {"TMPDIR": str(cwd), "XDG_CONFIG_HOME": str(cwd / "config")} | env
    done = subprocess.run(command, cwd=cwd, env=env, input=stdin, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return re.sub(r"\x1b\[[\d;]*\w", "", done.stdout)


def assert_kattis_agrees(need, space, problem, site):
    need("pypy3")
    archive, report = build(space, problem, "icpc")
    folder = unpack(archive, site / archive.stem)
    parts = ("config", "data", "graders", "submissions", "validators")
    limit, pacer = f"{loaded(space, problem).time_limit:g}", folder / "submissions/accepted/time_limit_pacer"
    # The pacer takes over a second on every test, which only a problem of few tests can afford here.
    unpaced = pacer.exists() and len(report["tests"]) > 5
    if unpaced:
        shutil.rmtree(pacer)
    options = ("-t", limit) if unpaced else ()
    said = call(need("problemtools/bin/verifyproblem"), folder, *options, "-p", *parts, cwd=site)
    assert unpaced or f"setting timelim to {limit} secs" in said
    theirs = {
        name: result for name, *result in re.findall(r"^ +\w+/(\S+) \(.*\) OK: (\w+)(?: \(([\d.]+)\))?", said, re.M)
    }
    left_out = " ".join(each["message"] for each in report["diagnostics"] if each["message"].startswith("icpc:"))
    assert len(theirs) > 1
    for ours in report["solutions"]:
        if ours["name"] not in left_out:
            verdict, score = theirs[Path(ours["name"]).name]
            assert verdict == ("AC" if ours["score"] else ours["verdict"]), said
            assert float(score or 0) == pytest.approx(ours["score"] or 0, abs=0.5 if ours["score"] else 0), said


@pytest.mark.parametrize("problem", FOR_KATTIS)
def test_verifyproblem(need, copy, tmp_path, problem):
    assert_kattis_agrees(need, copy, problem, tmp_path)


def add_near_misses(space):
    """Summed subtasks, partial credit, a shared test and a limit that only a Python solution can pace."""
    space.add_sum("""\
        checker: near.py
        subtasks:
          - {name: small, points: 40, constraints: n == 1, scoring: sum}
          - {name: full, points: 60}
        tests: [{input: "1\\n5\\n"}, {input: "1\\n-5\\n"}, {input: "2\\n1 1\\n"}]
        solutions: {partially_accepted/near.py: {score: 60}, partially_accepted/positive.py: {score: 20}}
    """)
    spec = space.root / "problems/sum/problem.yaml"
    spec.write_text(spec.read_text().replace("time_limit: 1s", "time_limit: 2s").replace("64MB", "256MB"))
    space.write("checkers/near.py", PARTIAL_CHECKER)
    total = "input()\ns = sum(map(int, input().split()))\n"
    space.write("reference/sum/partially_accepted/near.py", f"{total}print(s + (s < 0))\n")
    space.write("reference/sum/partially_accepted/positive.py", f"{total}print(abs(s))\n")
    space.write("reference/sum/wrong_answer/far.py", "print(999)\n")


def test_verifyproblem_with_partial_credit(need, small, tmp_path):
    assert_kattis_agrees(need, small, "sum", tmp_path)


def test_verifyproblem_with_a_grader(need, small, tmp_path):
    assert_kattis_agrees(need, small, "graded", tmp_path)


@pytest.mark.parametrize("problem", ["course-order", "first-bad-build"])
def test_bapctools(need, copy, tmp_path, problem):
    assert_bapctools_agrees(need, copy, problem, tmp_path)


@pytest.mark.parametrize("kind", ["relayed", "reported"])
def test_bapctools_with_several_passes(need, small, tmp_path, kind):
    assert_bapctools_agrees(need, small, kind, tmp_path)


def assert_bapctools_agrees(need, space, problem, tmp_path):
    """It fails on any warning, and on any solution that does not behave as its folder says."""
    need("pypy3")
    archive, report = build(space, problem, "icpc-2025")
    folder = unpack(archive, tmp_path / archive.stem)
    bt = need("bapctools/bin/bt")
    call(bt, "validate", "--input", "-B", "--problem", folder, cwd=tmp_path)
    call(bt, "run", "-B", "--problem", folder, cwd=tmp_path)
    assert all((folder / "submissions" / solution["name"]).exists() for solution in report["solutions"])


def assert_dmoj_agrees(need, space, problem, site):
    archive, report = build(space, problem, "dmoj")
    home = unpack(archive, site / "problems") / archive.stem
    runtime = {"g++": need("g++"), "g++17": need("g++"), "python3": "/usr/bin/python3"}
    (site / "judge.yml").write_text(json.dumps({"problem_storage_globs": [f"{site}/problems/*"], "runtime": runtime}))
    limits = loaded(space, problem)
    # Python starts slowly in that sandbox: its right solutions are left out where there is one in C++.
    solutions = sorted(report["solutions"], key=lambda one: one["language"] == "python")
    right = [one for one in solutions if one["verdict"] == "AC"]
    solutions = [one for one in solutions if one not in right[1:]]
    commands = ""
    for one in solutions:
        # On a busy machine DMOJ's tracer is counted against a solution, so only the slow ones get the true limit.
        slow = any(result["verdict"] == "TLE" for result in one["results"].values())
        commands += (
            f"submit {archive.stem} {'PY3' if one['language'] == 'python' else 'CPP17'} "
            f"{space.root}/reference/{problem}/{one['name']} "
            f"-tl {limits.time_limit if slow else 30} -ml {limits.memory_limit // 1024}\n"
        )
    options = ("-c", "judge.yml", "--history", "history", "--no-ansi", "-e", "CPP17,PY3")
    said = call(need("dmoj/bin/python"), Path(__file__).with_name("dmoj_points.py"), *options, cwd=site, stdin=commands)
    batches = yaml.safe_load((home / "init.yml").read_text())["test_cases"]
    gradings = said.split("Start grading")[1:]
    assert "InternalError" not in said
    for ours, grading in zip(solutions, gradings, strict=True):
        cases = [json.loads(line) for line in re.findall(r"CASE (.*)", grading)]
        assert len(cases) == sum(len(batch["batched"]) for batch in batches), grading
        score = sum(min(case["points"] for case in cases if case["batch"] == at) for at in range(1, len(batches) + 1))
        assert score == pytest.approx(100 * (ours["verdict"] == "AC") if ours["score"] is None else ours["score"]), (
            grading
        )
        if ours["verdict"] != "PARTIAL":
            # DMOJ runs the samples of a problem with subtasks last, so its first failure may be another one.
            failures = [case["codes"] for case in cases if case["codes"] not in (["AC"], ["SC"])] or [["AC"]]
            # When an interactor rejects a solution and hangs up, DMOJ lists the solution's crash before the WA.
            verdicts = [codes[-1] if limits.kind.role == "interactor" else codes[0] for codes in failures]
            assert ours["verdict"] in (verdicts if ours["subtasks"] else verdicts[:1]), grading


@pytest.mark.parametrize("problem", ["first-bad-build", "orchard-fence", "road-trips"])
def test_dmoj(need, copy, tmp_path, problem):
    assert_dmoj_agrees(need, copy, problem, tmp_path)


def test_dmoj_with_partial_credit(need, small, tmp_path):
    assert_dmoj_agrees(need, small, "sum", tmp_path)


def test_dmoj_with_a_grader(need, small, tmp_path):
    assert_dmoj_agrees(need, small, "graded", tmp_path)


def test_hydro_imports_the_contest(need, copy, tmp_path):
    copy.run("build", "--format", "hydro")
    archive = copy.root / "out/_contest/hydro/contest.zip"
    script = Path(__file__).with_name("hydro_import.js")
    said = json.loads(call(need("node"), script, need("hydro/node_modules"), archive, cwd=tmp_path).splitlines()[-1])
    assert all(message.startswith("Imported") for message in said["messages"])
    for problem, theirs in zip(find_workspace(copy.root).letters, said["problems"], strict=True):
        ours, report = (
            loaded(copy, problem),
            json.loads((copy.root / "out" / problem / "report.json").read_text()),
        )
        assert (theirs["title"], set(json.loads(theirs["content"]))) == (ours.title(), set(ours.statements))
        scores = [subtask["score"] for subtask in theirs["subtasks"]]
        # No sample of an output-only problem is judged.
        is_output_only = isinstance(ours.kind, OutputOnly)
        tests = [test for test in report["tests"] if not (test["sample"] and is_output_only)]
        assert scores[0] == 0 or is_output_only or not ours.subtasks
        assert [score for score in scores if score] == ([subtask.points for subtask in ours.subtasks] or [100])
        cases = [case for subtask in theirs["subtasks"] for case in subtask["cases"]]
        limits = {(case["time"], case["memory"]) for case in cases}
        assert is_output_only or limits == {(ours.time_limit * 1000, ours.memory_limit >> 20)}
        digests = [hashlib.sha256(Path(theirs["files"][case["input"]]).read_bytes()).hexdigest() for case in cases]
        arranged = set if ours.subtasks else list
        assert arranged(digests) == arranged(test["sha256"] for test in tests)
        assert (theirs["config"]["type"] == "interactive") == (not ours.kind.runs_alone)
        in_cpp = any(one.name.startswith("accepted/") and one.name.endswith(".cpp") for one in ours.solutions)
        assert sorted(theirs["submitted"]) == (["cc"] if in_cpp and not is_output_only else [])


@pytest.mark.parametrize("problem", ["first-bad-build", "road-trips"])
def test_p2d(need, copy, tmp_path, problem):
    archive, report = build(copy, problem, "polygon")
    ours = loaded(copy, problem)
    call(need("p2d/bin/p2d"), "--code", "A", "-y", "--with-statement", "-o", "converted.zip", archive, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "converted.zip") as converted:
        converted.extractall(folder := tmp_path / "converted")
    config = yaml.safe_load((folder / "problem.yaml").read_text())
    assert (config["name"], config["limits"]["memory"]) == (ours.title(), ours.memory_limit >> 20)
    assert f"timelimit = {ours.time_limit}" in (folder / "domjudge-problem.ini").read_text()
    assert (folder / "problem_statement/problem.pdf").read_bytes().startswith(b"%PDF")
    inputs = sorted(folder.glob("data/*/*.in"))
    assert {hashlib.sha256(path.read_bytes()).hexdigest() for path in inputs} == {t["sha256"] for t in report["tests"]}
    # What p2d hands to DOMjudge must speak DOMjudge's protocol.
    (source,) = folder.glob("output_validators/*/*.cpp")
    call("g++", "-o", "validator", source, cwd=folder)
    answer = inputs[0].with_suffix(".ans")
    for output, code in [(b"junk\n", 43)] + [(answer.read_bytes(), 42)] * ours.kind.has_answers:
        done = subprocess.run(
            [folder / "validator", inputs[0], answer, f"{folder}/"], input=output, capture_output=True
        )
        assert done.returncode == code
