"""Problems for which contestants hand in outputs, scored against the best known."""

import io
import zipfile

import pytest
from judging.setups import add_problem, answered, build, opened
from support import Space

from judgepack.checking import CheckEnded, Stream
from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine.model import CompileError
from judgepack.judging.checker import CheckerFault
from judgepack.judging.judge import Judge
from judgepack.judging.suite import judge_suite

SMALL_DIVISOR = """\
def divisor(stream, n):
    d = stream.int(2, n)
    stream.require(n % d == 0, "no divisor")
    return d

def check(v, output, answer):
    output.minimize(divisor(output, v.n), divisor(answer, v.n))
"""
KEYS = "output_only: true\nchecker: small.py\noutput_limit: 1MB\n"


def add_divisors(space, keys="open_ended: true\n"):
    """The jury prints the number itself: 6 and 15."""
    add_problem(space, KEYS + keys, inputs=(6, 15), solution="print(input())\n")
    space.write("checkers/small.py", SMALL_DIVISOR)


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    space = Space(tmp_path_factory.mktemp("outputs"))
    add_divisors(space)
    space.write("problems/p/tests/n006.ans", "2\n")
    with opened(space) as (engine, problem):
        judge, tests = Judge(engine, problem), answered(engine, problem).tests
        yield lambda path: judge_suite(judge, judge.compile(path, stranger=True), tests, "entry", None)


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"n006.out": "2\n", "n015.out": "15\n"}, 100),
        ({"mine/n006.OUT": "\ufeff2\r\n", "mine/n015.out": "15", "__MACOSX/n015.out": "", "a.cpp": ""}, 100),
        ({"n015.out": "15\n"}, 50),
        ({"n006.out": "5\n", "n015.out": "15\n"}, 50),
        ({"n006.out": "2" + " " * 2**20, "n015.out": "15\n"}, 50),
        ({"n006.out": "3\n"}, pytest.approx(100 / 3)),
        ({"readme.txt": ""}, 0),
        ({"n006.out": "2\n", "copy/n006.out": "2\n", "n015.out": "15\n", "a/a.out": "x", "b/a.out": "y"}, 100),
        ({"n006.out": "2\n", "old/n006.out": "3\n", "n015.out": "15\n"}, 50),
    ],
)
def test_each_file_is_scored_by_itself_from_a_folder_or_a_zip(judged, tmp_path, files, score):
    for name, text in files.items():
        Space(tmp_path / "entry").write(name, text.encode())
    assert float(judged(tmp_path / "entry").score) == score
    assert float(judged(zipped(tmp_path / "entry.zip", files)).score) == score


@pytest.mark.parametrize(
    ("got", "steps", "share"), [(9, 0, "9/10"), (9, 4, "3/4"), (10, 4, "1"), (0, 0, "0"), (-1, 0, "None")]
)
def test_a_share_of_the_jurys_value(got, steps, share):
    with pytest.raises(CheckEnded) as ending:
        Stream(io.BytesIO()).maximize(got, 10, steps)
    assert str(ending.value.share) == share


def test_a_link_is_no_output(judged, tmp_path):
    (tmp_path / "answer").write_text("2\n")
    (tmp_path / "n006.out").symlink_to(tmp_path / "answer")
    assert judged(tmp_path).results["n006"].message == "there is no n006.out"


def test_what_is_not_a_set_of_outputs_is_refused(judged, tmp_path):
    (tmp_path / "a.py").write_text("print(2)\n")
    with pytest.raises(CompileError, match="hand in a folder or a zip"):
        judged(tmp_path / "a.py")


def test_two_different_outputs_for_a_test_are_named(judged, tmp_path):
    results = judged(zipped(tmp_path / "two.zip", {"a/n006.out": "2", "b/n006.out": "3"})).results
    assert results["n006"].message == "a/n006.out and b/n006.out are different outputs for it"


def test_a_damaged_member_loses_only_its_own_test(judged, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "entry.zip", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("n006.out", "2\n")
        archive.writestr("n015.out", "15\n")
    data = path.read_bytes()
    start = data.index(b"n006.out") + len("n006.out") + 9  # After LZMA's header.
    path.write_bytes(data[:start] + b"\xff\xff" + data[start + 2 :])
    assert judged(path).score == 50


def test_a_better_answer_is_reported_only_where_the_problem_is_open_ended(space):
    add_divisors(space)
    space.write("reference/p/accepted/best/n006.out", "2\n")
    space.write("reference/p/accepted/best/n015.out", "15\n")
    built = build(space)
    assert built.judged["accepted/best"].score == 100 and not built.said("error")
    assert "on test n006 its output is better than the jury's answer: 2, and the jury has 6" in built.said("warning")
    add_divisors(space, keys="")
    with pytest.raises(CheckerFault, match="BEATS THE JURY"):
        build(space)


def test_the_better_of_a_stored_answer_and_the_references_is_kept(space):
    add_divisors(space)
    space.write("reference/p/accepted/right.py", "print({4: 2, 6: 3, 15: 3}[int(input())])\n")
    space.write("problems/p/tests/n006.ans", "2\n")
    space.write("problems/p/tests/n015.ans", "5\n")
    built = build(space)
    assert (built.answer("n006"), built.answer("n015")) == (b"2\n", b"3\n")
    assert "it is in accepted/, but gets PARTIAL on test n006" in built.said("error")


def test_a_folder_of_outputs_can_be_the_reference(space):
    add_divisors(space)
    (space.root / "reference/p/accepted/right.py").unlink()
    space.write("reference/p/partially_accepted/itself.py", "print(input())\n")
    space.write("problems/p/samples/1.ans", "2\n")
    space.write("reference/p/accepted/best/n006.out", "2\n")
    space.write("reference/p/accepted/best/n015.out", "3\n")
    built = build(space)
    assert built.answer("n015") == b"3\n" and not built.said("error")
    assert float(built.judged["partially_accepted/itself.py"].score) == pytest.approx(50 / 3 + 10)


@pytest.mark.parametrize("file", ["score.txt", "score_multiplier.txt"])
def test_an_icpc_validator_may_score_above_the_jury(space, file):
    add_divisors(space)
    space.write(
        "checkers/small.py",
        f"import sys\nopen(sys.argv[3] + '{file}', 'w').write(str(6 / int(input())))\nsys.exit(42)\n",
    )
    with opened(space) as (engine, problem):
        judge = Judge(engine, problem)
        better, worse = (judge.check(b"6\n", output, b"6\n") for output in (b"3\n", b"12\n"))
    assert (better.share, better.beats_jury, worse.share, worse.beats_jury) == (1, True, 0.5, False)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("output_only: true\npasses: 2\n", "output-only has no `passes`"),
        ("output_only: true\nopen_ended: true\n", "built-in checker cannot tell"),
        ("passes: 2\n", "built-in checker cannot make"),
        ("passes: 0\n", "from 1 to 100"),
        ("testing_tool: true\n", "has no `testing_tool`"),
        ("grader: [statement.en.md]\n", "not a header or a source"),
    ],
)
def test_keys_that_do_not_fit_are_refused(space, keys, said):
    add_problem(space, keys)
    with pytest.raises(SpecError, match=said):
        build(space)


def test_inputs_and_answers_do_not_change_unnoticed(space, tmp_path):
    add_divisors(space, "open_ended: true\nformats: []\n")
    Space(tmp_path / "ada").write("p/n006.out", "2\n")
    space.run("build")
    space.write("problems/p/tests/n006.in", "8\n")
    for command in (["judge", "p", tmp_path / "ada/p"], ["score", tmp_path]):
        assert "no longer these inputs" in space.run(*command, code=Undecided.exit_code).text
    assert "n006.in is different" in space.run("build").text
    space.run("freeze", "p")
    space.write("problems/p/tests/n015.ans", "3\n")
    assert "n015 has another answer" in space.run("build", code=1).text
