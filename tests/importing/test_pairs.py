import pytest
from importing.packages import as_zip, doubling

LIMITS = "defaults: {time_limit: 2s, memory_limit: 256MB}\n"


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("{}.in", "{}.out"),
        ("wrap/data/sum{}.IN", "wrap/data/sum{}.ANS"),
        ("input{}.txt", "output{}.txt"),
        ("input/input{}.txt", "output/output{}.txt"),
        ("in/{}.txt", "out/{}.txt"),
        ("{}_in.txt", "{}_out.txt"),
        ("sum.in.{}", "sum.out.{}"),
        ("sum.i{}", "sum.o{}"),
        ("out-of-range{}.in", "out-of-range{}.sol"),
        ("tests/{}", "tests/{}.a"),
    ],
)
def test_the_usual_namings(bring, given, answer):
    files = {name.format(n): f"{n * factor}\n" for n in (1, 10, 2) for name, factor in ((given, 1), (answer, 2))}
    got = bring(files | {"notes.txt": ""}, as_zip)
    assert got.inputs == ["1", "2", "10"]
    assert [test.answer.read_text() for test in got.problem.own_tests] == ["2\n", "4\n", "20\n"]
    assert "notes.txt" in got.said


def test_pairs_build_with_no_solution_and_can_then_be_audited(bring, space):
    space.write("contest.yaml", LIMITS)
    got = bring(doubling("sample", 1) | doubling("", 2, 30) | {"2.ans": "kept\n", "statement.md": "Double it."})
    assert (got.samples, got.inputs) == (["1"], ["2", "30"])
    space.run("build")
    assert list(space.files("out/double/tests/*.ans").values()) == [b"2\n", b"kept\n", b"60\n"]
    space.write("problems/double/problem.yaml", got.text("problem.yaml") + "input: n\nconstraints: 1 <= n <= 10\n")
    assert "tests/30.in:1" in space.run("build", code=1).text


def test_a_folder_from_a_chinese_windows(space):
    space.write("contest.yaml", LIMITS)
    files = {f"求和/{n}.{end}": b"%d\r\n" % n for n in (1, 2, 3) for end in ("in", "out")} | {
        "求和/题面.md": "输出 $n$。"
    }
    space.run("import", as_zip(space.root / "data.zip", files), "--id", "sum")
    said = space.run("build").text
    assert said.count("mended") == 1 and "here and in 2 more" in said
    assert "<h1>求和</h1>" in (space.root / "out/sum/statement.zh.html").read_text()
