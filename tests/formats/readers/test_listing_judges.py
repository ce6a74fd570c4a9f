"""The settings of Luogu, SYZOJ, UOJ, DMOJ, QDUOJ, Lemon and CMS: each is carried over, undecided or refused."""

import io
import json
import zipfile
import zlib

import pytest
from formats.readers.packages import DOUBLE, as_zip, doubling, inside

from judgepack.diagnostics import Rejected
from judgepack.workspace.model import MIB

PAIRS = doubling("", 1, 2, 3, 4, answer="out")
TESTLIB = '#include "testlib.h"\nint main(int c, char **v) { registerTestlibCmd(c, v); quitf(_ok, "ok"); }\n'
PARTIAL = TESTLIB.replace('quitf(_ok, "ok")', "quitp(0.5)")
FLAG = "_lemon_SUbtaskDEPENDENCE_fLAg"


@pytest.fixture(autouse=True)
def limits(space):
    space.write("contest.yaml", "defaults: {time_limit: 9s, memory_limit: 999MB}")


def scoring(got):
    return [(points, rule, needs, tests) for _, points, rule, needs, tests in got.subtasks]


def limits_of(got):
    return got.problem.time_limit, got.problem.memory_limit / MIB


def luogu(*tests, more=""):
    rows = (f"{at}.in: {{score: {score}, subtaskId: {id}{more}}}\n" for at, (id, score) in enumerate(tests, 1))
    return PAIRS | {"config.yml": "".join(rows)}


def syzoj(more="", kind="min"):
    subtasks = f"subtasks:\n- {{score: 40, type: sum, cases: [1, 2]}}\n- {{score: 60, type: {kind}, cases: [2, 3]}}\n"
    return PAIRS | {"data.yml": f"{subtasks}inputFile: '#.in'\noutputFile: '#.out'\n{more}"}


def uoj(**keys):
    usual = {"use_builtin_judger": "on", "n_tests": 4, "use_builtin_checker": "ncmp"}
    names = {"input_pre": "t", "input_suf": "in", "output_pre": "t", "output_suf": "ans"}
    conf = "".join(f"{key} {value}\r\n" for key, value in (usual | names | keys).items() if value is not None)
    return doubling("t", 1, 2, 3, 4) | {"problem.conf": conf}


def dmoj(more="", cases="[{in: 1.in, out: 1.out, points: 100}]"):
    return PAIRS | {"init.yml": f"test_cases: {cases}\n{more}"}


def qduoj(**keys):
    texts = {key: {"format": "html", "value": f"<p>The {key}.</p>"} for key in ("description", "hint")}
    texts |= {key: {"format": "html", "value": ""} for key in ("input_description", "output_description")}
    usual = {"title": "Double", "time_limit": 500, "memory_limit": 32, "rule_type": "ACM", "spj": None, "tags": []}
    return inside("1/testcase", PAIRS) | {"1/problem.json": json.dumps(texts | usual | keys)}


def lemon_subtask(points, *numbers, needs=(), **keys):
    inputs = [f"add\\{number}.in" for number in numbers] + [f"{each}{FLAG}" for each in needs]
    answers = [f"add/{number}.out" for number in numbers]
    return {
        "fullScore": points,
        "timeLimit": 500,
        "memoryLimit": 32,
        "inputFiles": inputs,
        "outputFiles": answers,
    } | keys


LEMON_TASK = {
    "problemTitle": "求和",
    "sourceFileName": "add",
    "inputFileName": "add.in",
    "outputFileName": "add.out",
    "standardInputCheck": False,
    "standardOutputCheck": True,
    "taskType": 0,
    "comparisonMode": 3,
    "diffArguments": "",
    "realPrecision": 4,
    "specialJudge": "",
    "compilerConfiguration": {"g++": "default"},
    "answerFileExtension": "out",
    "testCases": [lemon_subtask(10, 1), lemon_subtask(10, 2), lemon_subtask(30, 3), lemon_subtask(50, 4, 1, needs=[3])],
}


def lemon(*changes):
    contest = {"contestTitle": "c", "tasks": [LEMON_TASK | change for change in changes]}
    return inside("data/add", PAIRS) | {"c.cdf": json.dumps(contest)}


def as_qt(value):
    if isinstance(value, bool):
        return bytes([value])
    if isinstance(value, int):
        return value.to_bytes(4)
    if isinstance(value, str):
        return as_qt(len(value) * 2) + value.encode("utf-16-be")
    if isinstance(value, list):
        return as_qt(len(value)) + b"".join(map(as_qt, value))
    if "g++" in value:
        return as_qt(1) + as_qt("g++") + as_qt(value["g++"])
    return b"".join(map(as_qt, value.values()))


def cms(more="", gen="#ST: 40\n1\n# a comment\n# ST: 60\n2\n3 # another\n", **files):
    tests = {f"{side}/{side}{at}.txt": f"{(at + 1) * factor}\n" for at in range(3) for side, factor in SIDES}
    task = f"name: add\ntitle: Add\ntime_limit: 0.5\nmemory_limit: 32\n{more}"
    return tests | {"task.yaml": task} | ({"gen/GEN": gen} if gen else {}) | files


SIDES = (("input", 1), ("output", 2))


@pytest.mark.parametrize(
    ("tests", "expected"),
    [
        ([(1, 40), (1, 40), (2, 60), (2, 60)], [(40, "all", "", "1 2"), (60, "all", "", "3 4")]),
        ([(1, 20), (1, 20), (2, 30), (2, 30)], [(40, "sum", "", "1 2"), (60, "sum", "", "3 4")]),
        ([(1, 20), (1, 20), (2, 60), (2, 60)], [(40, "sum", "", "1 2"), (60, "all", "", "3 4")]),
    ],
)
def test_luogu_subtasks_are_scored_in_the_one_way_that_totals_100(bring, tests, expected):
    got = bring(luogu(*tests, more=", timeLimit: 3000, memoryLimit: 65536") | {"checker.cpp": TESTLIB})
    assert (scoring(got), limits_of(got), got.keys["checker"]) == (expected, (3, 64), "checker.cpp")
    assert "undecided" not in got.keys


def test_luogu_without_settings_is_known_by_its_checker(bring):
    got = bring(PAIRS | {"checker.cpp": TESTLIB})
    assert (got.keys["checker"], scoring(got)) == ("checker.cpp", [(100, "sum", "", "1 2 3 4")])


def test_luogu_interaction_is_marked_by_an_empty_library(bring):
    assert bring(PAIRS | {"checker.cpp": TESTLIB, "interactive_lib.cpp": "// none"}).keys["interactor"] == "checker.cpp"


def test_syzoj(bring):
    got = bring(syzoj("specialJudge: {language: cpp11, fileName: spj.cpp}") | {"spj.cpp": "int main() {}"})
    assert scoring(got) == [(40, "sum", "", "1 2"), (60, "all", "", "2 3")]
    assert "SYZOJ" in got.text(f"checkers/{got.keys['checker']}") and "undecided" not in got.keys


def test_syzoj_without_settings_is_known_by_its_checker(bring):
    got = bring(PAIRS | {"spj_cpp11.cpp": "int main() {}"})
    assert (got.made[0].format, scoring(got)) == ("syzoj", [(100, "sum", "", "1 2 3 4")])


def test_uoj(bring):
    ends = {"n_subtasks": 2, "subtask_end_1": 1, "subtask_end_2": 4, "subtask_score_1": 30, "subtask_score_2": 70}
    more = {"subtask_dependence_2": "many", "subtask_dependence_2_1": 1, "n_ex_tests": 1, "n_sample_tests": 1}
    files = {"ex_t1.in": "7 \r\n", "ex_t1.ans": "14", "std.cpp": "int main() {}"}
    got = bring(uoj(**ends, **more, time_limit=2, output_limit=8, use_builtin_checker="rcmp4") | files)
    assert scoring(got) == [(30, "all", "", "1"), (70, "all", "1", "2 3 4")]
    assert (limits_of(got), got.problem.output_limit, got.keys["checker"]) == ((2, 256), 8 * MIB, "float 1e-4")
    assert (got.text("samples/1.in"), got.solutions) == ("7\n", ["accepted/std.cpp"])
    assert "undecided" not in got.keys


def test_uoj_keeps_a_subtask_of_samples_that_another_needs(bring):
    ends = {"n_subtasks": 2, "subtask_end_1": 1, "subtask_end_2": 4, "subtask_score_1": 0, "subtask_score_2": 100}
    got = bring(uoj(**ends, subtask_dependence_2=1, n_ex_tests=1, n_sample_tests=1) | doubling("ex_t", 1))
    assert (got.samples, scoring(got)) == (["1"], [(0, "all", "", "1"), (100, "all", "1", "2 3 4")])


def test_uoj_gives_the_points_lost_to_rounding_for_passing_everything(bring):
    assert scoring(bring(uoj(n_tests=3))) == [(99, "sum", "", "1 2 3"), (1, "all", "", "1 2 3")]


def test_dmoj_reads_its_inner_zip_and_gates_on_cases_without_points(bring):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in PAIRS.items():
            archive.writestr(f"t/{name}", text.replace("\n", "\r\n"))
    init = """\
        archive: a.zip
        points: 15
        output_limit_length: 1048576
        test_cases:
        - {in: t/1.in, out: t/1.out, points: 0}
        - batched: [{in: t/2.in, out: t/2.out}]
        - {points: 70, dependencies: [1], batched: [{in: t/3.in, out: t/3.out}, {in: t/4.in, out: t/4.out}]}
    """
    got = bring({"init.yml": init, "a.zip": packed.getvalue()}, as_zip)
    assert scoring(got) == [(0, "all", "", "1"), (15, "all", "case1", "2"), (70, "all", "case1 batch1", "3 4")]
    assert (got.problem.own_tests[0].input.read_bytes(), got.problem.output_limit) == (b"1\n", MIB)
    assert "undecided" not in got.keys


def test_dmoj_finds_unlisted_cases_by_their_numbers(bring):
    files = doubling("a.1.", 1, 2, answer="out") | doubling("a.", 3, 10, answer="out")
    got = bring(files | {"init.yml": "test_cases: {case_points: [50, 25, 25]}"})
    assert scoring(got) == [(50, "all", "", "1 2"), (50, "sum", "", "3 10")]


def test_qduoj(bring):
    scores = [{"score": score, "input_name": "x", "output_name": "y"} for score in (10, 10, 30, 50)]
    more = {"samples": [{"input": "8", "output": "16"}], "answers": [{"language": "Python3", "code": DOUBLE}]}
    got = bring(qduoj(rule_type="OI", test_case_score=scores, **more))
    assert scoring(got) == [(20, "sum", "", "1 2"), (30, "all", "", "3"), (50, "all", "", "4")]
    assert (limits_of(got), got.samples, got.solutions) == ((0.5, 32), ["8"], ["accepted/solution.py"])
    assert "The hint." in got.text("statement.en.md") and "undecided" not in got.keys


@pytest.mark.parametrize("is_binary", [False, True])
def test_a_lemon_contest_gives_one_problem_for_each_task(bring, is_binary):
    files = lemon({}, {"sourceFileName": "echo"}, {"testCases": []}) | {"source/std/add.py": DOUBLE}
    if is_binary:
        files["c.cdf"] = bytes.fromhex("20111127") + bytes(10) + zlib.compress(as_qt(json.loads(files["c.cdf"])))
    got = bring(files)
    assert [made.problem for made in got.made] == ["add", "echo"] and "has no test" in got.said
    assert scoring(got) == [(20, "sum", "", "1 2"), (30, "all", "", "3"), (50, "all", "3", "1 4")]
    assert (limits_of(got), got.keys["checker"], got.solutions) == ((0.5, 32), "float 1e-4", ["accepted/add.py"])
    assert (got.problem.input_file, got.problem.output_file) == ("add.in", None) and "undecided" not in got.keys


def test_a_lemon_dependency_caps_the_share_where_there_is_partial_credit(bring):
    got = bring(lemon({"comparisonMode": 5, "specialJudge": "add/chk.exe"}) | {"data/add/chk.cpp": PARTIAL})
    assert scoring(got)[-1] == (50, "all", "", "1 3 4")


def test_cms(bring):
    files = {"check/checker.cpp": 'int main() { puts("1"); }', "att/input0.txt": "1\n", "att/output0.txt": "2\n"}
    got = bring(cms('infile: ""\ntoken_mode: infinite', **files))
    assert (scoring(got), limits_of(got)) == ([(40, "all", "", "1"), (60, "all", "", "2 3")], (0.5, 32))
    assert (got.problem.input_file, got.problem.output_file, got.samples) == (None, "output.txt", ["1"])
    assert "CMS" in got.text(f"checkers/{got.keys['checker']}") and "undecided" not in got.keys


@pytest.mark.parametrize(
    ("kind", "parameters", "expected"),
    [
        ("Sum", "10", [(30, "sum", "", "1 2 3")]),
        ("GroupMin", "[[30, 1], [70, 2]]", [(30, "all", "", "1"), (70, "all", "", "2 3")]),
        (
            "GroupMin",
            "[[30, '002'], [70, '00[02]']]",
            [(30, "all", "", "3"), (70, "all", "", "3 1"), (0, "all", "", "2")],
        ),
    ],
)
def test_cms_score_types_override_gen(bring, kind, parameters, expected):
    assert scoring(bring(cms(f"n_input: 3\nscore_type: {kind}\nscore_type_parameters: {parameters}"))) == expected


def test_a_task_maker_task_builds_from_its_generator(bring, space):
    files = {
        "task.yaml.orig": "title: Double\ntime_limit: 2\nmemory_limit: 256",
        "gen/generator.py": "import sys\nfrom limits import STEP\nprint(int(sys.argv[1]) * STEP)",
        "gen/limits.py": "STEP = 3",
        "gen/one.txt": "1\n",
        "sol/solution.py": DOUBLE,
        "sol/two.py": "# @check-accepted: small\n# @check-wrong-answer: 2\nprint(2)",
        "statement/english.tex": "Double it.\n\\Examples\n\\begin{example}\\exmp{\n4\n}{%\n8\n}\\end{example}\n"
        "\\Solution\nThe secret.",
    }
    gen = "#ST: 30\n#STNAME: small\n#COPY: gen/one.txt\n#ST: 70\n#STDEP: small\n5\n"
    cases_gen = """\
        : GEN default gen/generator.py N
        : SUBTASK 30 small
        : COPY gen/one.txt
        : SUBTASK 70
        : CONSTRAINT $N > 0
        : STDEP small
        5 # five
    """
    got = bring(files | {"gen/GEN": gen})
    assert bring(files | {"gen/cases.gen": cases_gen}, name="twin").keys == got.keys
    assert got.samples == ["4"] and "secret" not in got.text("statement.en.md")
    (report,) = space.json("build", "double", "--format", "hydro")["problems"]
    assert {each["name"]: each["score"] for each in report["solutions"]} == {
        "accepted/solution.py": 100,
        "rejected/two.py": 30,
    }
    assert b"30\n" in space.files("out/double/tests/*.ans").values()


def test_a_cms_solution_is_compiled_as_it_is_there(bring, space):
    source = """\
        #include <stdio.h>
        int main() {
        #ifdef EVAL
            freopen("input.txt", "r", stdin), freopen("output.txt", "w", stdout);
        #endif
            int n;
            scanf("%d", &n), printf("%d\\n", 2 * n);
        }
    """
    bring(cms(**{"sol/soluzione.c": source}))
    (report,) = space.json("build", "--format", "cms")["problems"]
    assert [each["score"] for each in report["solutions"]] == [100]


@pytest.mark.parametrize("opening", [r"\Solution", r"{\Solution", r"\section*{Soluzione}", r"\begin{solution}"])
def test_the_editorial_inside_a_cms_statement_stays_secret(bring, opening):
    text = rf"\newcommand{{\Solution}}{{}} Add. {opening} SECRET \exmp{{7}}{{14}}"
    got = bring(cms(**{"statement/english.tex": text}))
    shown = got.text("statement.en.md")
    assert "Add." in shown and "SECRET" not in shown and got.samples == []


def test_an_old_cms_contest_keeps_the_settings_beside_each_task(bring):
    files = cms()
    got = bring({"add.yaml": files.pop("task.yaml").replace("time_limit", "timeout")} | inside("add", files))
    assert (got.made[0].format, limits_of(got)) == ("cms", (0.5, 32))


UNDECIDED = {
    "adds up its tests or takes the least": luogu((1, 25), (1, 25), (2, 25), (2, 25))
    | {"config.yml": "".join(f"{n}.in: {{score: 7}}\n" for n in range(1, 5))},
    "time limits 1 s and 2 s": PAIRS
    | {"config.yml": "".join(f"{n}.in: {{timeLimit: {1000 + n % 2 * 1000}}}\n" for n in range(1, 5))},
    "only some tests have a memory limit": PAIRS | {"config.yml": "1.out: {memoryLimit: 65536}"},
    "under their answer's name": PAIRS | {"config.yml": "1.in: {isPretest: true}\n1.out: {timeLimit: 5000}"},
    "no test is made of 5.in": PAIRS | {"config.yml": "1.in: {isPretest: true}", "5.in": "5\n"},
    "spj_java.java, a syzoj checker": PAIRS | {"spj_java.java": ""},
    "forbids the compiler `python`": lemon({"compilerConfiguration": {"python": "disable"}}),
    "`timelimit`": PAIRS | {"config.yml": "1.in: {timelimit: 3000}"},
    "spj.cpp": PAIRS | {"config.yml": "1.in: {isPretest: true}", "spj.cpp": ""},
    "multiplies": syzoj("specialJudge: {fileName: a.cpp}", "mul") | {"a.cpp": "int main() {}"},
    "points or percent": syzoj("specialJudge: {fileName: a.cpp}") | {"a.cpp": PARTIAL},
    "cannot call": syzoj("specialJudge: {fileName: a.cpp}") | {"a.cpp": 'FILE *f = fopen("user_out", "r");'},
    "`memeory_limit`": uoj(memeory_limit=512),
    "time limits 1 s and 3 s": uoj(time_limit_2=3),
    "lacks `chk.cpp`": uoj(use_builtin_checker=None),
    "`packed`": uoj(use_builtin_checker=None, n_subtasks=1, subtask_end_1=4) | {"chk.cpp": PARTIAL},
    "costs 3 points": uoj(n_ex_tests=1, n_sample_tests=0) | {"ex_t1.in": "7\n", "ex_t1.ans": "14\n"},
    "add up to 200": uoj(point_score=50),
    "`time_limit`, which": dmoj("time_limit: 3"),
    "add a solution": dmoj("generator: g.py", "[{generator_args: [1]}]") | {"g.py": ""},
    "beside its interactor": dmoj("checker: floats\ninteractive: {files: a.c}") | {"a.c": "int main() {}"},
    "`easy`": dmoj("checker: easy"),
    "different ones": dmoj(cases="[{in: 1.in, out: 1.out}, {in: 2.in, out: 2.out, checker: floats}]"),
    "another order than testlib": cms(**{"check/checker.cpp": TESTLIB}),
    "that judge's unit": dmoj("checker: {name: bridged, args: {files: a.cpp, type: testlib}}") | {"a.cpp": PARTIAL},
    "a dmoj-module checker": dmoj("checker: a.py") | {"a.py": "def check(a, b, submission_source, **more): pass"},
    "`io_mode`": qduoj(io_mode={"io_mode": "File IO"}),
    "stops at the missing 5.in": qduoj() | doubling("1/testcase/", 6, answer="out"),
    "lacks `data/spj.cpp`": lemon({"comparisonMode": 4, "specialJudge": "spj.exe"}) | {"data/spj.exe": "MZ"},
    "a lemon checker": lemon({"comparisonMode": 4, "specialJudge": "spj"}) | {"data/spj.c": "int main() {}"},
    "`-i`": lemon({"comparisonMode": 2, "diffArguments": "-i"}),
    "only compiled": cms(**{"cor/correttore": "\x7fELF"}),
    "the name that CMS looks for": cms(**{"check/check.cpp": ""}),
    "`GroupThreshold`": cms("n_input: 3\nscore_type: GroupThreshold\nscore_type_parameters: 1"),
    "CMS heeds `score_type` only": cms("score_type: sum"),
    "cannot read here": cms(gen="1\n2\n3\ncopy gen/a.txt", **{"gen/generator.py": "", "gen/a.txt": ""}),
    "`n_input` is 2": cms("n_input: 2"),
}


@pytest.mark.parametrize("named", UNDECIDED)
def test_what_is_not_carried_over_is_undecided(bring, named):
    (sentence,) = bring(UNDECIDED[named]).keys["undecided"]
    assert named in sentence


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (PAIRS | {"config.yml": "5.in: {score: 70}", "5.in": ""}, "its pair is missing"),
        (uoj(use_builtin_judger="off"), "its own judger"),
        (uoj(n_tests=10**9), "more than the limit"),
        (uoj(n_tests="4 5"), "a new key and one value"),
        (dmoj("custom_judge: a.py"), "custom_judge"),
        (dmoj("generator: g.py", "[{in: 1.in}]"), "works on stored inputs"),
        (dmoj("archive: 1.in"), "zip is damaged"),
        (qduoj(template={"C": {"prepend": "", "template": "", "append": "int main() {}"}}), "template"),
        ({"problem.json": '{"rule_type": '}, "not valid JSON"),
        (lemon({"taskType": 3}), "several programs"),
        (cms("output_only_testcases: '1'"), "for some of its tests"),
        (lemon({"testCases": []}, {"testCases": []}), "has no test"),
        (PAIRS | {"c.cdf": bytes.fromhex("20111127") + bytes(10) + zlib.compress(b"\x7f" * 9)}, "damaged"),
        (cms("num_processes: 2", **{"check/manager.cpp": ""}), "several processes"),
        (cms("n_input: 4", gen=""), "input3.txt` is listed but missing"),
        (cms("n_input: 3\nscore_type: GroupMin\nscore_type_parameters: [[1, '(){99999}']]"), "cannot be told"),
    ],
)
def test_what_cannot_be_judged_is_refused_by_name(bring, files, reason):
    with pytest.raises(Rejected, match=reason):
        bring(files)
