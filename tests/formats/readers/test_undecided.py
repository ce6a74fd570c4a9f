"""Whatever bears on judging and is not carried over keeps the problem from being packed."""

import pytest
from formats.readers.packages import doubling, inside
from formats.readers.test_hydro_and_fps import cases, fps, hydro, named
from formats.readers.test_polygon import descriptor, numbered

ICPC = {"problem.yaml": "name: Double\n", **doubling("data/sample/", 1), **doubling("data/secret/", 2, 3)}
SCORED = ICPC | {"problem.yaml": "type: scoring", "data/testdata.yaml": "on_reject: continue"}
CURRENT = ICPC | {"problem.yaml": "problem_format_version: 2025-09\ntype: scoring"}
VALIDATOR = {"output_validators/v/v.py": "open('score.txt', 'w')\n"}
POINTS = '#include "testlib.h"\nint main() { registerTestlibCmd(); quitp(5); }\n'
OWN_CHECKER = '<checker><source path="files/check.cpp"/></checker>'
GRADER = """<files><resources><file path="files/grader.cpp"><assets><asset name="solution"/></assets></file>
    </resources></files></problem>"""


def polygon(*parts, edit=("", ""), **keys):
    return {"problem.xml": descriptor(*parts, **keys).replace(*edit), "files/check.cpp": POINTS, **numbered(2)}


DOUBTS = {
    "1 s in problem.yaml, 5 s in .timelimit and 3 s in": ICPC
    | {"problem.yaml": "limits: {time_limit: 1}", ".timelimit": "5", "domjudge-problem.ini": "timelimit=3"},
    "problem.yaml sets `time_limit`": ICPC | {"problem.yaml": "time_limit: 1"},
    "problem.yaml sets `code`": ICPC | {"problem.yaml": "limits: {code: 1}"},
    "ini sets `memlimit`": ICPC | {"domjudge-problem.ini": "memlimit = 1000"},
    "has no output validators": ICPC | {"domjudge-problem.ini": "special_compare = float"},
    "not read timelimit.txt": ICPC | {"timelimit.txt": "4"},
    "the kind `two-step`": ICPC | {"problem.yaml": "type: two-step"},
    "the languages `cpp`": ICPC | {"problem.yaml": "languages: cpp"},
    "include/cpp/ has files": ICPC | {"include/cpp/main.cpp": ""},
    "given `float_tolerence`": ICPC | {"problem.yaml": "validator_flags: float_tolerence"},
    "no `validation: custom`": ICPC | VALIDATOR,
    "flags differ": ICPC | {"data/sample/testdata.yaml": "output_validator_flags: case_sensitive"},
    "testdata.yaml sets `weight`": ICPC | {"data/secret/testdata.yaml": "weight: 2"},
    "not read data/secret/testdata.yml": ICPC | {"data/secret/testdata.yml": "accept_score: 2"},
    "`args`": ICPC | {"data/secret/2.yaml": "args: [fast]"},
    "NAME.files/": ICPC | {"data/secret/2.files/words": ""},
    "data/big/9.in may belong": ICPC | doubling("data/big/", 9),
    "data/secret/9.ans may belong": ICPC | {"data/secret/9.ans": "18\n"},
    "lacks `type: scoring`": ICPC | {"data/secret/testdata.yaml": "accept_score: 50"},
    "no secret test": {"problem.yaml": "name: Double", **doubling("data/sample/", 1)},
    "a lower score": SCORED | {"problem.yaml": "type: scoring\ngrading: {objective: min}"},
    "gives scores in points": SCORED | VALIDATOR | {"problem.yaml": "type: scoring\nvalidation: custom score"},
    "the best of its parts": SCORED | {"data/secret/testdata.yaml": "grader_flags: max"},
    "a grader program": SCORED | {"data/secret/testdata.yaml": "grading: custom"},
    "points for a failed test": SCORED | {"data/secret/testdata.yaml": "reject_score: 1"},
    "up to the first failure": SCORED | {"data/secret/testdata.yaml": "on_reject: break"},
    "data/secret/big has no test": SCORED | {"data/secret/big/testdata.yaml": "accept_score: 60"},
    "no bound": CURRENT | {"data/secret/test_group.yaml": "max_score: unbounded"},
    "points of its own": CURRENT | {"data/secret/2.yaml": "max_score: 3"},
    "`big` is worth 60 points": polygon('<test points="40"/><test/><test cmd="lost" group="big" points="60"/>'),
    "test 3 of `tests` has no file": polygon("<test/><test/><test/>"),
    "counts 9 tests and lists 1": polygon("<test/>", edit=("<tests>", "<test-count>9</test-count><tests>")),
    "problem.xml sets `stages`": polygon("<test/>", judging='stages="2"'),
    "together with files/grader.cpp": polygon("<test/>", edit=("</problem>", GRADER)),
    "worth 70 points, and its tests 30": polygon('<test group="a" points="30"/>', '<group name="a" points="70"/>'),
    "gives points in a way": polygon("<test/>", assets=OWN_CHECKER),
    "the test set `old`": polygon("<test/>", edit=('"pretests"/>', '"old"><tests><test/></tests></testset>'))
    | {"old/01": "9\n", "old/01.a": "18\n"},
    "its best test": hydro(f"subtasks: [{{type: max, cases: {cases(1, 2)}}}]"),
    "config.yaml sets `time_limit_rate`": hydro("time_limit_rate: {py: 3}"),
    "config.yaml sets `weight`": hydro("cases: [{input: 1.in, output: 1.out, weight: 2}]"),
    "names `chk.cc`": hydro("checker: chk.cc"),
    "may read words.txt": hydro("judge_extra_files: [words.txt]"),
    "only Hydro 5": hydro("time: 1s") | {"problem.yaml": "title: Double\nlimits: {time_limit: 2}"},
    "not read config.yaml": hydro() | {"config.yaml": "time: 2s"},
    "takes big.in for no test": hydro() | {"testdata/big.in": "9\n", "testdata/big.out": "18\n"},
    "sets `timelimit: 7`": ICPC | {"domjudge-problem.ini": "timelimit: 7"},
    "sets `timelimit=7`": ICPC | {"domjudge-problem.ini": "timelimit=1\ntimelimit=7".encode("utf-16")},
    "not read Problem.yaml.txt": ICPC | {"Problem.yaml.txt": "limits: {time_limit: 7}"},
    "not read checker/main.py": ICPC | {"checker/main.py": ""},
    "not read graders/lib.cpp": ICPC | {"graders/lib.cpp": ""},
    "not read mine.cpp": doubling("", 1, 2) | {"mine.cpp": POINTS},
    "not read testdata/Config.yaml": hydro() | {"testdata/Config.yaml": "time: 2s"},
    "a different 1.in and 1.out": hydro() | {"testdata/more/1.in": "9\n", "testdata/more/1.out": "18\n"},
    "several of `time-limit`": polygon("<test/>", edit=("<tests>", "<time-limit>9000</time-limit><tests>")),
    "`sample` is `yes`": polygon('<test sample="yes"/>'),
    "sets `limits` twice": ICPC | {"problem.yaml": "limits: {memory: 64}\nlimits: {output: 8}"},
    "not read spj.cpp": ICPC | {"problem.yaml": "validator_flags: space_change_sensitive", "spj.cpp": ""},
    "has `prepend`": {"a.xml": fps(named("1") + '<prepend language="C">int n;</prepend>')},
    "unknown unit `gb`": {"a.xml": fps(named("1") + '<memory_limit unit="gb">1</memory_limit>')},
    "as on QDUOJ": {"a.xml": fps(named("1") + "<spj>int main(int n, char **v) { return !v[2]; }</spj>")},
    "the sample weighs": {"a.xml": fps(named("a[30]", "b[70]") + "<sample_input>9</sample_input><sample_output/>")},
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_it_is_left_to_the_setter(bring, doubt):
    assert doubt in bring(DOUBTS[doubt]).undecided


@pytest.mark.parametrize(
    "files",
    [
        ICPC | {"problem.yaml": "uuid: a\nlimits: {time_limit: 2, time_multiplier: 3}", ".timelimit": "2.0"},
        ICPC | doubling("data/invalid_input/", 0) | doubling("data/manual/", 2),
        ICPC | {"submissions/unsure/check.py": "", "data/invalid_input/testdata.yaml": "input_validator_flags: a"},
        inside("a", ICPC) | inside("b", ICPC | VALIDATOR | {"problem.yaml": "type: multi-pass"}),
        SCORED | {"data/secret/testdata.yaml": "input_validator_flags: a\ninput_validator_flags: b"},
        CURRENT,
        polygon("<test/><test/>"),
        hydro("detail: case\nuser_extra_files: []"),
        {"a.xml": fps(named("1") + "<spj> </spj>")},
    ],
)
def test_what_is_carried_over_or_has_no_bearing_is_not(bring, files):
    assert bring(files).undecided == ""
