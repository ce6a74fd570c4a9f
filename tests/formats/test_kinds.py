"""Graders, output-only problems, several passes and attachments: who takes them, and that they come back."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
import yaml
from formats.kinds import KINDS, add_kind, add_solutions
from formats.making import SECTIONS, unpack
from formats.readers.packages import Arrival
from support import Space

from judgepack.formats import registry
from judgepack.workspace.load import find_workspace, load_problem

TAKERS = {
    "graded": ("icpc", "icpc-2025", "hydro", "uoj", "dmoj", "cms", "lemon"),
    "handed": ("icpc-2025", "hydro", "uoj", "cms", "lemon", "syzoj"),
    "relayed": ("icpc-2025", "domjudge", "hydro"),
    "reported": ("icpc-2025", "domjudge"),
}
TRIPS = [(kind, name) for kind, names in TAKERS.items() for name in names]
PLACES = {
    **dict.fromkeys(("icpc", "icpc-2025", "domjudge"), "attachments"),
    "hydro": "01-sum/additional_file",
    "uoj": "download",
    "cms": "sum/att",
    "polygon": "files/attachments",
    "lemon": "sum/down/sum",
}


def reports(space, *problems):
    found = {report["id"]: report for report in space.json("build", *problems, code=None)["problems"]}
    assert not [(id, said) for id in found for said in found[id]["diagnostics"] if said["level"] == "error"]
    return found


def archive(space, kind, name):
    return space.root / "out" / kind / name / f"{kind}.zip"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("kinds"))
    for kind, names in TAKERS.items():
        add_kind(space, kind, names)
    return space, reports(space)


@pytest.mark.parametrize("kind", KINDS)
def test_the_other_formats_refuse_it_and_name_those_that_take_it(make, kind):
    add_kind(make.space, kind)
    problem = load_problem(find_workspace(make.space.root), kind)
    finished = replace(make.finish(tests=make.tests("all", "all")), problem=problem)
    for name in set(registry.NAMES) - set(TAKERS[kind]):
        refusal = make.refusal(name, finished)
        assert f"can take it: {', '.join(TAKERS[kind])})" in refusal
        assert any(word in refusal for word in (problem.kind.name, "grader", "multi-pass"))


@pytest.fixture(scope="module")
def returned(built):
    """The imported copies, named KIND_FORMAT, and their reports."""
    space, arrivals = built[0], {}
    for kind, name in TRIPS:
        got = arrivals[kind, name] = Arrival(space, archive(space, kind, name), f"{kind}_{name}")
        for path in got.problem.folder.glob("statement.*"):
            path.unlink()
        space.write(got.problem.folder / "problem.yaml", yaml.safe_dump(got.keys | {"formats": []}))
        shutil.rmtree(space.root / "reference" / got.problem.id, ignore_errors=True)
        add_solutions(space, kind, got.problem.id)
        if got.problem.grader and "python" not in got.problem.grader.languages:
            (space.root / "reference" / got.problem.id / "accepted/also.py").unlink()
    return arrivals, reports(space, *(got.problem.id for got in arrivals.values()))


@pytest.mark.parametrize(("kind", "name"), TRIPS)
def test_a_round_trip(built, returned, kind, name):
    def outcomes(report):
        return {(each["name"], each["verdict"], each["score"]) for each in report["solutions"]}

    got, copy = returned[0][kind, name], outcomes(returned[1][f"{kind}_{name}"])
    assert len({verdict for _, verdict, _ in copy}) > 1 and copy <= outcomes(built[1][kind])
    assert got.problem.kind.passes == (2 if kind in ("relayed", "reported") else 1)
    assert bool(got.keys.get("output_only")) == (kind == "handed")
    if kind == "graded":
        assert got.problem.grader.languages == (("cpp",) if name in ("uoj", "dmoj", "lemon") else ("cpp", "python"))
        assert name == "dmoj" or got.problem.attachments.keys() & {"read me.txt", "read_me.txt"}


@pytest.mark.parametrize(("name", "first"), [("hydro", "1.in"), ("uoj", "data1.in")])
def test_the_inputs_are_handed_out_under_the_judges_names(built, tmp_path, name, first):
    (inputs,) = unpack(archive(built[0], "handed", name), tmp_path).rglob("inputs.zip")
    assert zipfile.ZipFile(inputs).read(first) == b"20\n"
    if name == "hydro":
        config = yaml.safe_load(next(tmp_path.rglob("config.yaml")).read_text())
        case = config["subtasks"][0]["cases"][0]
        assert config["filename"].replace("#", str(case["id"])) == "1.out"
        assert next(tmp_path.rglob(case["input"])).read_text() == "20\n"


@pytest.mark.parametrize(
    ("key", "source", "solution"), [("cc", "foo.cc", "right.cpp"), ("py.py3", "foo.py", "also.py")]
)
def test_hydros_script_joins_a_solution_to_the_grader(built, tmp_path, key, source, solution):
    data = unpack(archive(built[0], "graded", "hydro"), tmp_path) / "01-graded/testdata"
    (data / source).write_text(KINDS["graded"][2][f"accepted/{solution}"])
    subprocess.run(["bash", "compile.sh"], cwd=data, env=os.environ | {"HYDRO_LANG": key}, check=True)
    assert subprocess.check_output(["./foo"] if key == "cc" else ["python3", "foo"], cwd=data, input=b"4\n") == b"8\n"


def test_on_hydro_a_hook_keeps_its_state_where_the_solution_cannot_read_it(built, tmp_path):
    data = unpack(archive(built[0], "relayed", "hydro"), tmp_path) / "01-relayed/testdata"
    for number, given, reply, sent in ((1, "01.in", b"x\n", b"1\n"), (2, "in", b"2\n", b"back x\n")):
        command, env = [sys.executable, "interactor.py.py3", given, "tout", "01.out"], {"HYDRO_MULTI_PASS": str(number)}
        done = subprocess.run(command, cwd=data, env=env, input=reply, capture_output=True)
        assert done.stderr.startswith(b"ok") and done.stdout == sent
        assert (data / "nextpass.in").exists() == (number == 1) and not (data / "state.txt").exists()
        if number == 1:
            (data / "nextpass.in").rename(data / "in")


@pytest.mark.parametrize("name", registry.NAMES)
def test_attachments_and_big_samples_reach_contestants(make, name):
    statement = make.statement(sections=SECTIONS | {"notes": "Take [`tool.py`](attachments/tools/tool.py)."})
    tests = [*make.tests("", ""), make.test(9, sample=True, big=True)]
    tool = make.engine.store.put_bytes(b"TOOL")
    archive = make.export(name, replace(make.finish("", tests, [statement]), attachments={"tools/tool.py": tool}))
    if name in PLACES:
        assert archive.files[f"{PLACES[name]}/tool.py"] == b"TOOL"
        assert [path for path, data in archive.files.items() if data == b"1\n9\n"] == [f"{PLACES[name]}/sum2.in"]
    else:
        beside = zipfile.ZipFile(io.BytesIO((archive.path.parent / "sum-attachments.zip").read_bytes()))
        assert (beside.read("tools/tool.py"), beside.read("sum/sum2.in")) == (b"TOOL", b"1\n9\n")
        assert "sum-attachments.zip" in archive.steps
    texts = [*getattr(archive, "files", {}).values(), *(path.read_bytes() for path in archive.path.parent.iterdir())]
    assert not any(b"attachments/tools" in text for text in texts)
    assert name != "hydro" or "(file://tool.py)" in archive.text("problem_en.md")


def test_luogu_takes_a_grader_that_needs_no_header_and_no_checker(make):
    make.space.write("problems/sum/grader.cpp", '#include "secret.h"\nint main() {}\n')
    make.space.write("problems/sum/secret.h", "int twice(int);\n")
    archive = make.export("luogu", make.finish("grader: [grader.cpp]"))
    assert archive.text("interactive_lib.cpp").split() == ["int", "twice(int);", "int", "main()", "{}"]
    assert "checker.cpp" not in archive.files
    assert "runs no checker" in make.refusal("luogu", make.finish("grader: [grader.cpp]\nchecker: yesno"))


def test_hydro_refuses_a_testlib_checker_whose_state_the_solution_would_get(make):
    make.space.write("checkers/testlib.h", "")
    make.space.write("checkers/relay.cpp", '#include "testlib.h"\nint main() { fopen("state.txt", "w"); }\n')
    assert "give the solution state.txt" in make.refusal("hydro", make.finish("checker: relay.cpp\npasses: 2"))


def test_an_attachment_named_like_a_sample_is_refused(make):
    finished = replace(make.finish(), attachments={"input0.txt": make.engine.store.put_bytes(b"other")})
    assert "the attachment input0.txt has the name of a sample" in make.refusal("cms", finished)


def test_a_wrapped_checker_of_an_open_ended_problem_gives_at_most_full_credit(make, tmp_path):
    make.space.write(
        "checkers/better.c",
        '#include <stdio.h>\nint main() { fputs("1.5", fopen("./" "score_multiplier.txt", "w")); return 42; }\n',
    )
    unpack(make.export("syzoj", make.finish("checker: better.c\nopen_ended: true")).path, tmp_path)
    subprocess.run(["g++", "checker.cpp"], cwd=tmp_path, check=True)
    (tmp_path / "user_out").touch()
    assert subprocess.check_output(["./a.out"], cwd=tmp_path) == b"100\n"
