import pytest
from formats.readers.packages import as_zip, doubling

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
    space.run("build")
    assert list(space.files("out/sum/tests/*.in").values()) == [b"1\r\n", b"2\r\n", b"3\r\n"]
    assert "<h1>求和</h1>" in (space.root / "out/sum/statement.zh.html").read_text()


def pairs(*names):
    return {f"{name}.{ending}": f"{name}\n" for name in names for ending in ("in", "out")}


def problems(got):
    return {made.problem: made.samples + made.tests for made in got.made}


def test_only_a_whole_name_makes_a_sample(bring):
    public = ["Example_2", "sample1", "samples/3", "样例4"]
    secret = ["1", "big_subsample", "counterexample1", "hack_greedy_counter_example", "large-sample", "大样例"]
    got = bring(pairs(*public, *secret))
    assert (sorted(got.samples), sorted(got.inputs)) == (public, secret)


@pytest.mark.parametrize(
    ("names", "made"),
    [
        (["add/1", "add/2", "echo/1"], {"add": 2, "echo": 1}),
        (["data/add/1", "data/add/2", "down/add/1", "data/echo/1"], {"add": 3, "echo": 1}),
        (["1001/1", "1001/2", "1002/1"], {"1001": 2, "1002": 1}),
        (["T1/data/1", "T1/data/2", "T2/data/1"], {"t1": 2, "t2": 1}),
        (["day1/A/1", "day2/A/1"], {"day1-a": 1, "day2-a": 1}),
        (["add1", "add2", "echo1", "echo2", "echo_sample1"], {"add": 2, "echo": 3}),
        (["sample/1", "secret/1", "large/2", "random1", "small1"], {"double": 5}),
        (["sample/1", "official/1", "official/2"], {"double": 3}),
        (["1/sum", "2/sum", "3/sum"], {"double": 3}),
        (["1", "empty", "star"], {"double": 3}),
        (["sum1", "sum2", "sum_max"], {"double": 3}),
        (["a+b/1", "a+b/2", "a-b/1"], {"a-b": 2, "a-b_2": 1}),
    ],
)
def test_two_problems_never_merge_and_one_stays_whole(bring, space, names, made):
    space.write("contest.yaml", LIMITS)
    got = bring(pairs(*names))
    assert problems(got) == made
    assert ("undecided" in got.keys) == ("add1" in names)


def test_each_problem_has_its_own_statement_and_doubts(bring, space):
    space.write("contest.yaml", LIMITS)
    got = bring(pairs("add/1", "echo/1") | {"add/statement.md": "Add.", "echo/spj.cpp": "int main() {}"})
    assert "Add." in got.text("statement.en.md") and "undecided" not in got.keys
    assert "spj.cpp" in (space.root / "problems/echo/problem.yaml").read_text()


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"chk.cpp": "int main() {}"}, "chk.cpp"),
        ({"tools/interactor.py": ""}, "interactor.py"),
        ({"problem.yaml": "limits: {memory: 64}"}, "problem.yaml"),
        ({"conf.json": "{}"}, "conf.json"),
        ({"1.out": "another\n"}, "1.out"),
        ({"3.out": "no input\n"}, "3.out"),
        ({"3.in.gz": "", "3.out.gz": ""}, "3.in.gz and 3.out.gz"),
        (pairs("subtask1/3", "subtask2/4"), "subtasks"),
        (pairs("1001_1", "1001_2", "1002_1"), "or for a problem"),
        ({"checker.cpp": '#include "testlib.h"', "statement.md": "Double."}, "checker.cpp"),
        (pairs("add1", "add2", "echo1", "echo2"), "different problems"),
    ],
)
def test_what_may_bear_on_judging_is_left_to_the_setter(bring, space, files, named):
    space.write("contest.yaml", LIMITS)
    (sentence,) = bring(doubling("", 1, 2) | files).keys["undecided"]
    assert named in sentence


@pytest.mark.parametrize(
    "names",
    [["add", "mul"], ["max/1", "max/2", "edge/1"], ["P1001_1", "P1002_1"], ["1001", "1002"], ["add1", "mul1"]],
)
def test_tests_that_may_be_of_several_problems_are_not_packed_as_one(bring, names):
    (sentence,) = bring(pairs(*names)).keys["undecided"]
    assert "problem" in sentence


def test_names_that_differ_only_in_punctuation_are_different_tests(bring):
    got = bring(pairs("1_1", "1.1") | {"1-1.in": "lone\n", "2.in": "2\n", "2_out.txt": "2\n"})
    answers = [test.answer and test.answer.read_text().strip() for test in got.problem.own_tests]
    assert dict(zip(got.inputs, answers, strict=True)) == {"1_1": "1_1", "1.1": "1.1", "lone": None, "2": "2"}
