"""problem.yaml and contest.yaml, as people type and save them."""

import json
from decimal import Decimal
from fractions import Fraction

import jsonschema
import pytest
import yaml
from support import REPO, SUM_SPEC

from judgepack.diagnostics import SpecError
from judgepack.workspace.json_schema import schemas
from judgepack.workspace.load import find_workspace, load_problem
from judgepack.workspace.model import MIB, Comparison


@pytest.fixture
def load(space):
    def load(text):
        space.write("problems/p/problem.yaml", text if isinstance(text, bytes) else text.encode())
        return load_problem(find_workspace(space.root), "p")

    return load


@pytest.fixture
def refusal(load):
    def refusal(text):
        with pytest.raises(SpecError) as caught:
            load(text)
        return caught.value.diagnostic

    return refusal


@pytest.mark.parametrize("typed", ["1.5s", "1.5 s", "1500ms", "1_500 MS", "1.5e3ms", "1.5 seconds", "1.5", "'1.5s'"])
def test_time_spellings(load, typed):
    assert load(SUM_SPEC.replace("1s", typed)).time_limit == 1.5


@pytest.mark.parametrize("typed", ["64 MB", "64m", "64MiB", "65536 KB", "64 megabytes", "64", "0.0625G"])
def test_memory_spellings(load, typed):
    assert load(SUM_SPEC.replace("64MB", typed)).memory_limit == 64 * MIB


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("1s", "1000", "1000ms or 1000s"),
        ("1s", "1,5s", "not an amount"),
        ("1s", "0s", "from 1ms"),
        ("1s", "1:30", "not an amount"),
        ("1s", "[1]", "one value"),
        ("64MB", "65536", "needs a unit"),
        ("64MB", "64 parsecs", "not a unit"),
        ("64MB", "1e99MB", "1TB"),
    ],
)
def test_unclear_limits_are_refused(refusal, old, new, said):
    error = refusal(SUM_SPEC.replace(old, new))
    assert said in error.message
    assert new in error.place.text


@pytest.mark.parametrize("typed", ["Yes", "No", "010", "08", "1.10", "1:30", "null", "1e9"])
def test_names_and_inline_tests_stay_as_typed(load, typed):
    problem = load(SUM_SPEC.replace("Sum", typed) + f"tests:\n  - input: {typed}\n    name: {typed}\n")
    assert (problem.title(), problem.recipes[0].text, problem.recipes[0].name) == (typed, typed, typed)


def test_numbers_are_exact(load):
    problem = load(
        SUM_SPEC + "checker: float absolute 1e-6\ntests: [{count: 1_000}]\n"
        "subtasks: [{name: a, points: 1e18}, {name: b, points: 0.1}]\n"
    )
    assert problem.kind.decider == Comparison("float", Decimal("0.000001"), None)
    assert problem.recipes[0].count == 1000
    assert [subtask.points for subtask in problem.subtasks] == [10**18, Fraction(1, 10)]


def test_crlf_and_byte_order_mark(load):
    assert load(b"\xef\xbb\xbf" + SUM_SPEC.replace("\n", "\r\n").encode()).spec.text == load(SUM_SPEC).spec.text


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_other_encodings_name_the_file(refusal, encoding):
    error = refusal(SUM_SPEC.replace("Sum", "求和").encode(encoding))
    assert (error.place.file, error.message) == ("problems/p/problem.yaml", "this file is not UTF-8")


@pytest.mark.parametrize(
    ("extra", "line", "said"),
    [
        ("time_limit: 2s\n", 10, "the first is on line 2"),
        ("cheker: tokens\n", 10, "`checker`"),
        ("checker: token\n", 10, "`tokens`"),
        ("formats: [icpc, hydor]\n", 10, "`hydro`"),
        ("tests:\n  - wher: n == 1\n", 11, "`where`"),
        ("tests:\n  - generator: absent.py\n", 11, "no `absent.py`"),
        ("subtasks:\n  - name: a\n    pionts: 3\n", 12, "`points`"),
        ("subtasks:\n  - name: a\n", 11, "`points` is missing"),
        ("subtasks:\n  - {name: a, points: 1, depends: a}\n", 11, "no earlier subtask"),
        ("tests:\n\t- auto\n", 11, "not tabs"),
        ("source: ZOJ: 2507\n", 10, "quotes"),
        ("input_file: ../x\n", 10, "plain file name"),
    ],
)
def test_mistakes_give_their_line(refusal, extra, line, said):
    error = refusal(SUM_SPEC + extra)
    assert error.place.line == line
    assert said in str(error)


@pytest.mark.parametrize("mark", ["", " >"])
def test_folded_lines_are_explained(refusal, mark):
    assert "`|` is missing" in refusal(SUM_SPEC.replace("input: |", "input:" + mark)).message


@pytest.mark.parametrize(
    "extra", ["  1 <= nn\n", "tests:\n  - where: 1 <= nn  # small\n", "tests: [{where: '1 <= nn', count: 2}]\n"]
)
def test_language_errors_point_into_the_file(refusal, extra):
    place = refusal(SUM_SPEC + extra).place
    assert (SUM_SPEC + extra).splitlines()[place.line - 1][place.column - 1 :].startswith("nn")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("title: " + "[" * 100_000, "nested"),
        ("title: &a [*a]", "nested"),
        ("k0: &k0 [x]\n" + "".join(f"k{i + 1}: &k{i + 1} [{f'*k{i}, ' * 9}]\n" for i in range(12)), "more than"),
        ("# " + "x" * MIB, "larger than"),
    ],
    ids=["deep", "recursive", "aliases", "large"],
)
def test_limits_of_size_and_nesting(refusal, text, said):
    assert said in refusal(text).message


def test_contest_gives_defaults_and_letters(space, load):
    space.add_sum()
    space.write("contest.yaml", "title: Cup\nproblems: [sum, p]\ndefaults: {time_limit: 3s, memory_limit: 1GB}\n")
    problem = load(SUM_SPEC.replace("time_limit: 1s\n", ""))
    assert (problem.time_limit, problem.memory_limit) == (3, 64 * MIB)
    assert problem.workspace.letters == {"sum": "A", "p": "B"}


def test_published_schemas_are_current():
    assert {path.name: path.read_text() for path in (REPO / "schemas").iterdir()} == schemas()


def test_schemas_accept_the_shipped_files_and_refuse_a_typo():
    schema = {name: json.loads(text) for name, text in schemas().items()}
    files = [REPO / "contest.yaml", *REPO.glob("problems/*/problem.yaml"), *REPO.glob("tests/survey/*/problem.yaml")]
    for path in files:
        jsonschema.validate(
            json.loads(json.dumps(yaml.safe_load(path.read_text()), default=str)), schema[f"{path.stem}.json"]
        )
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"title": "Sum", "timelimit": "1s"}, schema["problem.json"])


def test_an_input_in_quotes_keeps_its_indentation(space):
    spec = 'input: "n\\nrepeat n:\\n  x y\\nm"\nconstraints: "1 <= n <= 5\\n1 <= x, y, m <= 9"\n'
    space.write("problems/p/problem.yaml", f"title: P\ntime_limit: 1s\nmemory_limit: 64MB\n{spec}")
    variables = load_problem(find_workspace(space.root), "p").spec.variables
    assert {name: len(each.axes) for name, each in variables.items()} == {"n": 0, "x": 1, "y": 1, "m": 0}


@pytest.mark.parametrize("layout", ["n\na[n]\n", "n\nrepeat n:\n  a\n"])
@pytest.mark.parametrize("width", [12, 80])
def test_lines_that_a_program_wrote_in_quotes_are_read_whole(space, layout, width):
    written = {"time_limit": "1s", "memory_limit": "64MB", "input": layout, "constraints": "1<=n<=5\n1<=a<=9\n"}
    space.write("problems/sum/problem.yaml", yaml.safe_dump({"title": "Sum", **written}, width=width))
    assert list(load_problem(find_workspace(space.root), "sum").spec.variables) == ["n", "a"]


@pytest.mark.parametrize("quote", ["'", '"'])
def test_lines_that_quotes_fold_are_explained(refusal, quote):
    text = f"title: Sum\ntime_limit: 1s\nmemory_limit: 64MB\ninput: {quote}n\n\n  a\n  b{quote}\n"
    assert "`|` is missing" in refusal(text).message
