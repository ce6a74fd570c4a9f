"""What holds for the archive of every format."""

import json
import os
import stat
import tracemalloc
import zipfile
import zlib
from dataclasses import replace

import pytest
from formats.making import SECTIONS, TWO_SUBTASKS, Maker, digits
from support import Space

from judgepack.diagnostics import SpecError
from judgepack.engine.engine import Engine
from judgepack.finished import Blob, Judged, Verdict
from judgepack.formats import parts, registry, zipped
from judgepack.formats.names import distinct_names, short_name
from judgepack.workspace.model import FORMATS, MIB, Workspace

every_format = pytest.mark.parametrize("name", registry.NAMES)
ZIPS = [name for name in registry.NAMES if name != "fps"]


def test_every_format_that_a_problem_may_name_exists(make):
    assert registry.NAMES == FORMATS
    with pytest.raises(SpecError, match="did you mean `hydro`"):
        make.export("hydra")


@every_format
def test_bytes_depend_on_no_folder_date_cache_or_timing(make, tmp_path, name):
    def export(maker, slowness):
        maker.space.write("reference/sum/time_limit_exceeded/slow.py", "while True: pass\n")
        finished = maker.finish(tests=[*maker.tests(""), maker.test(3, given=digits(100_000))], time_limit=2.0)
        solutions = finished.problem.solutions
        judged = [Judged(one.name, one, "python", Verdict.AC, f"{slowness}", {}, 2.0) for one in solutions]
        for path in maker.space.root.rglob("*.py"):
            os.utime(path, (slowness, slowness))
        return maker.export(name, replace(finished, judged=tuple(judged))).path.read_bytes()

    elsewhere = Space(tmp_path / "an other")
    with Engine(Workspace(elsewhere.root), jobs=1) as engine:
        assert export(make, 1) == export(Maker(elsewhere, engine), 10**9) == export(make, 2)


@pytest.mark.parametrize("name", ZIPS)
def test_members_are_ordinary_files_and_none_is_clutter(make, name):
    make.space.write("reference/sum/accepted/sum.py~", "old")
    make.space.write("reference/sum/accepted/.DS_Store", "junk")
    make.space.write("reference/sum/wrong_answer/错 误.py", "print(0)\n")
    (make.space.root / "reference/sum/accepted/link.py").symlink_to("sum.py")
    archive = make.export(name)
    with zipfile.ZipFile(archive.path) as opened:
        assert {stat.S_IFMT(member.external_attr >> 16) for member in opened.infolist()} == {stat.S_IFREG}
    assert not {b"old", b"junk", b"sum.py"} & set(archive.files.values())
    assert all(path.isascii() and " " not in path for path in archive.files)


@every_format
def test_tests_keep_their_order_as_the_judge_reads_it(make, name):
    finished = make.finish(tests=make.tests(*[""] * 11))
    archive = make.export(name, finished)
    if name == "fps":
        found = {test.get("name"): test.text.encode() for test in archive.xml.iter("test_input")}
    else:
        found = {
            path: data
            for path, data in archive.files.items()
            if data.startswith(b"1\n") and len(data) > 2 and not any(word in path for word in ("ex", "att/", "down/"))
        }
    counted = name in ("qduoj", "uoj", "cms", "lemon", "syzoj")  # These judges count up, and find no padded name.
    order = sorted(found, key=lambda path: (len(path), path) if counted else path)
    assert [found[path] for path in order] == [test.input.path.read_bytes() for test in finished.tests]


@every_format
def test_the_editorial_reaches_no_archive_and_its_absence_is_reported(make, name):
    make.space.write("problems/sum/editorial.en.md", "SPOILER\n")
    archive = make.export(name)
    assert "the editorial" in archive.said
    contents = [archive.path.read_bytes()] if name == "fps" else archive.files.values()
    assert not any(b"SPOILER" in content for content in contents)


@pytest.mark.parametrize("name", ZIPS)
def test_solutions_are_only_where_contestants_cannot_see(make, name):
    holders = [path for path, data in make.export(name).files.items() if b"sum(map(int" in data]
    assert all(
        path.startswith(("submissions/", "solutions/", "01-sum/submissions_not_run/", "sum/source/"))
        for path in holders
    )
    assert bool(holders) == (name in ("icpc", "icpc-2025", "domjudge", "hydro", "polygon", "lemon"))


@pytest.mark.parametrize("title", ["No", "1e3", "0o17", 'a: "b" #c ; <d> & ]]> \\ {e} 和 😀'])
def test_a_title_stays_text(make, title):
    finished = make.finish(titles={"": title})
    export = lambda name: make.export(name, finished)  # noqa: E731
    assert export("icpc").yaml("problem.yaml")["name"] == export("domjudge").yaml("problem.yaml")["name"] == title
    assert export("icpc-2025").yaml("problem.yaml")["name"] == {"en": title}
    assert export("hydro").yaml("problem.yaml")["title"] == export("cms").yaml("task.yaml")["title"] == title
    assert export("hydro").text("problem.yaml").startswith(("title: '", 'title: "'))
    assert (
        export("fps").xml.findtext("item/title") == json.loads(export("qduoj").text("problem.json"))["title"] == title
    )
    assert json.loads(export("polygon").text("problem-properties.json"))["name"] == title
    assert export("domjudge").text("domjudge-problem.ini") == "timelimit = 1\n"


@every_format
@pytest.mark.parametrize("has_pdf", [True, False])
def test_an_import_with_only_tests_exports_and_says_what_it_lacks(make, name, has_pdf):
    statements = [make.statement(sections={})] if has_pdf else []
    archive = make.export(name, make.finish(statements=statements, spec=None, solutions=()))
    delivered = [path.read_bytes() for path in archive.path.parent.iterdir()] + list(
        getattr(archive, "files", {}).values()
    )
    assert (b"%PDF in en" in delivered) == has_pdf
    assert has_pdf or "no statement" in archive.said
    assert ("accepts everything" in archive.said) == name.startswith("icpc")


@every_format
def test_images_travel_with_the_statement(make, name):
    picture = make.space.write("problems/sum/tree.png", b"\x89PNG picture")
    statement = make.statement(sections=SECTIONS | {"story": "![](tree.png)"}, images={"tree.png": picture})
    archive = make.export(name, make.finish(statements=[statement]))
    if name == "fps":
        image = archive.xml.find("item/img")
        assert f'src="{image.findtext("src")}"' in archive.xml.findtext("item/description")
        assert image.findtext("base64") == "iVBORyBwaWN0dXJl"
    elif name == "qduoj":
        assert "data:image/png;base64,iVBORyBwaWN0dXJl" in archive.text("problem.json")
    elif name in ("luogu", "uoj", "dmoj", "syzoj"):
        assert (archive.path.parent / "tree.png").read_bytes() == picture.read_bytes()
        assert "Upload tree.png" in archive.steps
    elif name in ("domjudge", "cms", "lemon"):
        assert b"%PDF in en" in archive.files.values()
    else:
        assert picture.read_bytes() in archive.files.values()


@every_format
def test_named_files_are_carried_over_or_refused(make, name):
    finished = make.finish("input_file: sum.in\noutput_file: sum.out\n")
    if name == "hydro":
        assert make.export(name, finished).yaml("config.yaml")["filename"] == "sum"
        assert "a pair named like" in make.refusal(name, make.finish("input_file: input.txt\noutput_file: output.txt"))
    elif name == "cms":
        assert make.export(name, finished).yaml("task.yaml").items() >= {("infile", "sum.in"), ("outfile", "sum.out")}
    elif name == "polygon":
        assert 'input-file="sum.in" output-file="sum.out"' in make.export(name, finished).text("problem.xml")
    elif name == "fps":
        assert "echo sum.in >input.name && echo sum.out >output.name" in make.export(name, finished).steps
    elif name == "lemon":
        (task,) = json.loads(make.export(name, finished).text("sum.cdf"))["tasks"]
        assert (task["inputFileName"], task["standardInputCheck"]) == ("sum.in", False)
    elif name == "syzoj":
        assert "file IO with sum.in and sum.out" in make.export(name, finished).steps
    else:
        assert "formats that can take it: hydro, fps, cms, polygon, lemon, syzoj)" in make.refusal(name, finished)


@pytest.mark.parametrize("name", ["icpc", "icpc-2025", "domjudge", "hydro", "polygon"])
def test_a_solution_with_an_unusual_ending_gets_one_that_judges_know(make, name):
    for file in ("upper.C", "plus.c++"):
        make.space.write(f"reference/sum/accepted/{file}", "int main() {}\n")
    make.space.write("reference/sum/accepted/three.py3", "print(1)\n")
    paths = make.export(name, make.finish(time_limit=2.0, memory_limit=256 * MIB)).files
    names = {path.rpartition("/")[2] for path in paths}
    assert names >= ({"upper.cc", "plus.cc"} if name == "hydro" else {"upper.cpp", "plus.cxx"}) | {"three.py"}
    assert name != "icpc" or "time_limit_pacer.c++" in names


def test_more_time_for_a_language_becomes_a_step(make):
    judged = Judged("accepted/sum.py", None, "python", Verdict.AC, None, {}, 3.0)
    assert "give 3 s to python" in make.export("hydro", replace(make.finish(), judged=(judged,))).steps


def test_names_suit_judges_and_differ_within_a_contest(make):
    problem = make.finish(problem="anti-nim").problem
    assert make.export("icpc", make.finish(problem="anti-nim")).path.name == "antinim.zip"
    ids = ["a-b", "A_b", "ab1", "2sat", "x" * 30, "x" * 31]
    workspace = replace(problem.workspace, letters=dict(zip(ids, "ABCDEF", strict=True)))
    names = [short_name(replace(problem, id=each, workspace=workspace), 20) for each in ids]
    assert names == ["abx1", "ab2", "ab1", "p2sat", "x" * 19 + "5", "x" * 19 + "6"]
    assert distinct_names(["错.cpp", "慢.cpp", "-a.c++", "A.py", "a.py"]) == [
        "_.cpp",
        "__2.cpp",
        "_a.cxx",
        "A.py",
        "a_2.py",
    ]


@pytest.mark.parametrize("name", registry.CONTEST_NAMES)
def test_a_contest_is_one_file_in_its_order(make, name):
    problems = [
        make.finish(problem="zeta", titles={"": "Z"}),
        make.finish(TWO_SUBTASKS, problem="alpha", titles={"": "A"}),
    ]
    if name == "qduoj":
        problems[1] = make.finish(problem="alpha", titles={"": "A"})
    archive = make.write(registry.prepare_contest(problems, name, make.engine))
    assert archive.steps.count("Unpack the" if name == "lemon" else "Upload the") == 1
    if name == "lemon":
        assert [task["problemTitle"] for task in json.loads(archive.text("contest.cdf"))["tasks"]] == ["Z", "A"]
    elif name == "fps":
        assert [item.findtext("title") for item in archive.xml] == ["Z", "A"]
        assert archive.steps.count("data folder") == 1
    else:
        folders = sorted({path.split("/")[0] for path in archive.files})
        assert folders == (["1", "2"] if name == "qduoj" else ["01-zeta", "02-alpha"])


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    target = tmp_path / "sum.zip"
    target.write_bytes(b"old")
    with pytest.raises(FileNotFoundError):
        parts.write_parts([b"new", Blob("", 1, tmp_path / "gone")], target)
    assert (list(tmp_path.iterdir()), target.read_bytes()) == ([target], b"old")


def test_a_test_is_compressed_once_for_all_formats(make, monkeypatch):
    finished = make.finish(tests=[make.test(1, given=digits(200_000, seed=1))])
    make.export("icpc", finished)
    monkeypatch.setattr(zipped, "chunks", None)
    assert digits(200_000, seed=1) in make.export("uoj", finished).files.values()


def test_compression_suits_the_data(make):
    def packed(data):
        return make.export("uoj", make.finish(tests=[make.test(1, given=data)])).path.stat().st_size

    assert packed(digits(MIB)) < len(zlib.compress(digits(MIB), 1)) * 0.9
    assert packed(b"1000000000\n" * 100_000) < 20_000


@pytest.mark.parametrize("name", ["icpc", "fps"])
def test_memory_does_not_grow_with_a_test(make, name):
    finished = make.finish(tests=[make.test(1, given=digits(MIB, seed=len(name)) * 24)])
    tracemalloc.start()
    registry.write(registry.prepare(finished, name, make.engine), make.space.root / "out")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * MIB


def test_more_members_than_a_plain_zip_counts(make, tmp_path):
    files = {str(number): b"same" for number in range(70_000)}
    parts.write_parts(zipped.zip_parts(files, (), make.engine), tmp_path / "many.zip")
    assert b"PK\6\6" in (tmp_path / "many.zip").read_bytes()[-200:]
    with zipfile.ZipFile(tmp_path / "many.zip") as archive:
        assert (len(archive.namelist()), archive.read("69999")) == (70_000, b"same")


def test_members_past_four_gigabytes(make, tmp_path, monkeypatch):
    """The first member's bytes are a hole in the file, which only a reader of that member would notice."""
    huge = Blob("huge", 5 << 30, tmp_path)
    deflate = zipped._deflate
    monkeypatch.setattr(
        zipped,
        "_deflate",
        lambda part, engine: zipped._Deflated(huge, 0, 9 << 30) if part is huge else deflate(part, engine),
    )
    with (tmp_path / "wide.zip").open("wb") as file:
        for part in zipped.zip_parts({"first": huge, "second": b"behind it"}, (), make.engine):
            file.seek(part.size, os.SEEK_CUR) if part is huge else file.write(part)
    with zipfile.ZipFile(tmp_path / "wide.zip") as archive:
        assert (archive.getinfo("first").file_size, archive.read("second")) == (9 << 30, b"behind it")
    (tmp_path / "wide.zip").unlink()
