"""Rules of judges that no package registry has, each modelled after that judge's source and applied to an archive."""

import html
import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from formats.making import PARTIAL_CHECKER, SECTIONS, SLY_CHECKER, TWO_SUBTASKS, unpack
from formats.test_checkers import guessing
from judging.setups import stock_testlib

from judgepack.workspace.model import MIB

SORTING_CHECKER = """\
#include "testlib.h"
int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    int count = 0, *numbers = NULL;
    while (!ouf.seekEof()) {
        numbers = (int *)realloc(numbers, (count + 1) * sizeof(int));
        numbers[count++] = ouf.readInt();
    }
    qsort(numbers, count, sizeof(int), ascending);
    int least = ans.seekEof() ? 0 : ans.readInt();
    if (count && numbers[0] != least) quitf(_wa, "the least is %d", numbers[0]);
    quitf(_ok, "right");
}
"""
HALF_CHECKER = """\
#include "testlib.h"
int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    ouf.readInt();
    quitp(0.25, "a part");
}
"""
# HUSTOJ's processes: the solution's child waits for the interactor, kills the solution, and reports the exit code.
HUSTOJ_INTERACTION = """\
import os, signal, subprocess, sys
from_judge, to_solution = os.pipe()
from_solution, to_judge = os.pipe()
solution = os.getpid()
if os.fork():
    os.dup2(from_judge, 0)
    os.dup2(to_judge, 1)
    os.execv(sys.executable, [sys.executable, "-c", sys.argv[1]])
os.close(from_judge)
os.close(to_judge)
code = subprocess.call(["./interactor", "in", "user.out"], stdin=from_solution, stdout=to_solution)
if os.getppid() == solution:
    os.kill(solution, signal.SIGKILL)
print(code)
"""


def compiled(source, folder, *flags):
    (folder / "program.cpp").write_text(source)
    subprocess.run(["g++", "-w", *flags, "-o", "program", "program.cpp"], cwd=folder, check=True)
    return folder / "program"


def run_checker(command, folder, **files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)


def add_testlib(make, need):
    make.space.write("checkers/testlib.h", stock_testlib(need("include/testlib.h")))


@pytest.mark.consumer
def test_qduoj_kills_a_checker_for_an_unlisted_system_call(make, need, tmp_path):
    sandbox = tmp_path / "few_calls"
    subprocess.run(["gcc", "-o", sandbox, Path(__file__).with_name("few_calls.c"), "-lseccomp"], check=True)
    asking = compiled("#include <unistd.h>\nint main() { return isatty(2); }", tmp_path)
    assert run_checker([sandbox, asking], tmp_path).returncode == -signal.SIGSYS

    add_testlib(make, need)
    make.space.write("checkers/least.cpp", SORTING_CHECKER)
    finished = make.finish("checker: least.cpp", [make.test(1), make.test(2, answer=b"")])
    source = json.loads(make.export("qduoj", finished).text("problem.json"))["spj"]["code"]
    command = [sandbox, compiled(source, tmp_path, "-std=c++20"), "given", "output"]
    for given, output, code in [(1, b"7 " * 100_000 + b"1", 0), (1, b"2", 1), (1, b"x", 1), (2, b"", 0), (2, b"5", 1)]:
        assert run_checker(command, tmp_path, given=b"1\n%d\n" % given, output=output).returncode == code
    assert "inline namespace {" in source, "without it, -O2 takes most of the 10 s that judges allow"


def test_hustoj_kills_a_solution_when_its_interactor_ends(make, tmp_path):
    archive = make.export("fps", guessing(make))
    (tmp_path / "interactor.cc").write_text(archive.xml.findtext("item/interactor"))
    subprocess.run(re.search("data folder run `(.*)`", archive.steps)[1], shell=True, cwd=tmp_path, check=True)
    assert (tmp_path / "judge.conf").read_text().split() == ["OJ_TIME_LIMIT_TO_TOTAL=0", "OJ_OI_MODE=1"]
    (tmp_path / "in").write_text("1\n21\n")
    for factor, closing, accepted in [(2, "", True), (2, "os.close(0); os.close(1)", True), (3, "", False)]:
        solution = (
            f"import os, time\nprint({factor} * int(input()), flush=True)\n{closing}\ntime.sleep(0.2)\nos._exit(0)"
        )
        done = run_checker([sys.executable, "-c", HUSTOJ_INTERACTION, solution], tmp_path)
        assert ((done.returncode, done.stdout) == (0, b"0\n")) == accepted, solution


def as_hustoj_shows(field):
    """Its filter decodes numbered characters and breaks up some words; then BBCode tags become HTML."""
    field = re.sub(r"&#(\d+);", lambda found: chr(int(found[1])), field)
    field = re.sub("(li)(nk)|(sc)(ript)", lambda found: f"{found[0][:2]}<x>{found[0][2:]}", field)
    return re.sub(r"\[(/?(?:b|u|sub|sup|ol|ul|table))\]", r"<\1>", field)


def runs_of_text(page):
    """A formula is typeset only where it lies within one."""
    return [html.unescape(run) for run in re.split("<[^>]*>", page.replace("<!---->", ""))]


def test_hustoj_leaves_brackets_words_and_dollars_as_they_are(make):
    story = r"Sum $d[u] + link_i$ and `cnt[b]` in a [table], for \$5 or \$6."
    item = make.export("fps", make.finish(statements=[make.statement(sections=SECTIONS | {"story": story})])).xml[0]
    runs = runs_of_text(as_hustoj_shows(item.findtext("description")))
    assert "".join(runs).strip() == r"Sum \(d[u] + link_i\) and cnt[b] in a [table], for $5 or $6."
    assert any(r"\(d[u] + link_i\)" in run for run in runs)
    assert all(run.count("$") < 2 for run in runs)


def test_hydro_takes_the_first_words_as_the_verdict_and_obeys_commands_in_the_message(make, tmp_path):
    echoing = "#include <fstream>\n#include <iostream>\n"
    echoing += 'int main() { std::ios::sync_with_stdio(false); std::cerr << "ok, reading";\n'
    echoing += 'std::ofstream("./judgemessage.txt") << std::cin.rdbuf(); return 43; }\n'
    make.space.write("checkers/echo.cpp", echoing)
    program = compiled(make.export("hydro", make.finish("checker: echo.cpp")).text("checker.cc"), tmp_path)
    for output in ("score(100)", "x\nstatus(1)", "x\u2028status(1)", "错 status(1)"):
        said = run_checker([program, "out", "out", "out"], tmp_path, out=output.encode()).stderr.decode()
        before, _, message = said.partition("wrong answer ")
        assert not before and output[0] in message
        assert not re.search(r"(?:^|[\n\r\u2028\u2029])\s*(?:status|score)\(", message)


def test_domjudge_finds_every_solution_of_several_files(make, tmp_path):
    files = {
        "accepted/near.cpp": '#include "near.h"\nint main() {}\n',
        "accepted/near.h": "",
        "accepted/far.cpp": '#include "../far.h"\nint main() { return ZERO; }\n',
        "far.h": "const int ZERO = 0;\n",
        "accepted/split/main.py": "import a\nprint(a.WORD)\n",
        "accepted/split/a.py": "WORD = 'started'\n",
    }
    for name, text in files.items():
        make.space.write(f"reference/sum/{name}", text)
    archive = make.export("domjudge")
    found = [path.split("/")[2] for path in archive.files if re.fullmatch("submissions/[^/]+/[^/]+/?", path)]
    assert sorted(found) == ["far.cpp", "near_cpp", "split", "sum.py"]
    compiled(archive.text("far.cpp"), tmp_path)
    folder = unpack(archive.path, tmp_path / "site") / "submissions/accepted/split"
    first = next(filter(None, archive.under("submissions/accepted/split/")))
    assert run_checker([sys.executable, first], folder).stdout == b"started\n"


@pytest.mark.consumer
def test_polygon_reads_partial_credit_as_percent(make, need, tmp_path):
    add_testlib(make, need)
    make.space.write("checkers/part.cpp", HALF_CHECKER)
    archive = make.export("polygon", make.finish(f"checker: part.cpp\n{TWO_SUBTASKS}"))
    judging = ElementTree.fromstring(archive.files["problem.xml"]).find("judging")
    assert judging.get("treat-points-from-checker-as-percent") == "true"
    done = run_checker([compiled(archive.text("files/check.cpp"), tmp_path), "out", "out", "out"], tmp_path, out=b"1")
    assert (done.returncode, float(done.stderr.split()[1])) == (7, 25)


def judge_near_miss(archive, folder, *arguments):
    """Runs the package's Python validator on an output that is one off."""
    (script,) = unpack(archive.path, folder).glob("output_validator*/**/checker.py")
    (folder / "in").write_text("1\n1\n")
    (folder / "ans").write_text("1\n")
    return subprocess.run(
        [sys.executable, script, "in", "ans", folder, *arguments], cwd=folder, input=b"2\n"
    ).returncode


def test_a_2025_validator_gives_a_sample_no_multiplier(make, tmp_path):
    make.space.write("checkers/near.py", PARTIAL_CHECKER)
    archive = make.export("icpc-2025", make.finish("checker: near.py"))
    for group in ("sample", "secret"):
        arguments = archive.yaml(f"data/{group}/test_group.yaml").get("output_validator_args", [])
        assert judge_near_miss(archive, tmp_path / group, *arguments) == 42
        assert (tmp_path / group / "score_multiplier.txt").exists() == (group == "secret")


def test_partial_credit_that_nothing_showed_is_the_judges_error_and_no_verdict(make, tmp_path):
    make.space.write("checkers/sly.py", SLY_CHECKER)
    archive = make.export("domjudge", make.finish("checker: sly.py"))
    assert judge_near_miss(archive, tmp_path / "site") not in (42, 43)
    assert "export again" in (tmp_path / "site/judgemessage.txt").read_text()


@pytest.mark.parametrize("suffix", ["cpp", "py"])
def test_kattis_derives_the_same_limit_after_the_tests_are_edited(make, tmp_path, suffix):
    if suffix == "cpp":
        make.space.write("reference/sum/accepted/sum.cpp", "int main() {}\n")
    archive = make.export("icpc", make.finish(time_limit=2.0, memory_limit=128 * MIB))
    folder = unpack(archive.path, tmp_path) / "submissions/accepted/time_limit_pacer"
    if suffix == "cpp":
        subprocess.run(["g++", "-o", "paced", *folder.glob("*.cpp")], cwd=folder, check=True)
    (folder / "edited.in").write_text("3\n100 200 300\n")
    command = "./paced" if suffix == "cpp" else f"{sys.executable} main.py"
    timed = f"TIMEFORMAT='%U %S'; time {command} <edited.in"
    seconds = sum(map(float, run_checker(["bash", "-c", timed], folder).stderr.split()))
    assert 1 < seconds < 2
