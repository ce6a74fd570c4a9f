"""An archive is unpacked elsewhere, and its checker or interactor is built and called as that judge would."""

import json
import os
import subprocess

import pytest
from formats.making import unpack

GUESS = """\
#include <cstdio>
int main(int, char** argv) {
    int n, secret, guess;
    if (std::fscanf(std::fopen(argv[1], "r"), "%d %d", &n, &secret) != 2) return 1;
    std::printf("%d\\n", secret);
    std::fflush(stdout);
    return std::scanf("%d", &guess) == 1 && guess == 2 * secret ? 42 : 43;
}
"""


def exit_code(accepted, *wrong):
    return lambda done: {accepted: True, **dict.fromkeys(wrong, False)}[done.returncode]


def first_word(done):
    return {b"ok": True, b"wrong": False}[done.stderr.split()[0]]


def cms_outcome(done):
    assert done.returncode == 0
    return {1: True, 0: False}[float(done.stdout)]


# The source, the compiler's flags, the arguments, what is on stdin, and how the verdict is read.
CHECKERS = {
    "icpc": ("output_validators/checker/checker.cpp", "-std=gnu++20", "in ans feedback/", "out", exit_code(42, 43)),
    "icpc-2025": ("output_validator/checker.cpp", "-std=gnu++20", "in ans feedback/", "out", exit_code(42, 43)),
    "domjudge": ("output_validators/checker/checker.cpp", "-std=gnu++20", "in ans feedback", "out", exit_code(42, 43)),
    "hydro": ("01-sum/testdata/checker.cc", "-std=c++14", "in out ans", os.devnull, first_word),
    "fps": ("spj.cc", "-static", "in ans out", os.devnull, exit_code(0, 1)),
    "qduoj": ("spj.cpp", "-std=c++20", "in out", "in", exit_code(0, 1)),
    "luogu": ("checker.cpp", "-fno-asm -std=c++14", "in out ans", os.devnull, exit_code(0, 1)),
    "uoj": ("chk.cpp", "-std=gnu++14", "in out ans", os.devnull, first_word),
    "cms": ("sum/check/checker.cpp", None, "in ans out", os.devnull, cms_outcome),
    "polygon": ("files/check.cpp", "-std=c++17", "in out ans", os.devnull, exit_code(0, 1)),
}
INTERACTORS = {
    "domjudge": ("output_validators/interactor/guess.cpp", "-std=gnu++20", "in ans feedback", exit_code(42, 43)),
    "hydro": ("01-sum/testdata/interactor.cc", "-std=c++14", "in tout ans", first_word),
    "luogu": ("checker.cpp", "-fno-asm -std=c++14", "in tout ans", exit_code(0, 1)),
    "uoj": ("interactor.cpp", "-std=gnu++14", "in /dev/stdin ans", first_word),
    "polygon": ("files/interactor.cpp", "-std=c++17", "in tout ans", exit_code(0, 1)),
}


def install(name, archive, source, flags, site):
    """Returns the executable."""
    (site / "feedback").mkdir(parents=True)
    if name == "fps":
        (site / source).write_text(archive.xml.findtext(f"item/{source.removesuffix('.cc')}"))
    elif name == "qduoj":
        (site / source).write_text(json.loads(archive.text("problem.json"))["spj"]["code"])
    else:
        unpack(archive.path, site)
    program = (site / source).with_suffix("")
    if name == "cms":
        unbuilt = subprocess.run([program], capture_output=True)
        assert unbuilt.returncode == 1 and b"has not been built" in unbuilt.stderr
    build = ["make", "-C", "sum"] if name == "cms" else ["g++", *flags.split(), "-o", program, source]
    subprocess.run(build, cwd=site, check=True, capture_output=True)
    return program


# For the answer "16\nab\n". Some judge's own comparison rules otherwise on each.
TOKENS = {
    b"16 ab": True,
    b" 16  \r\n\n\tab\n \n": True,
    b"16\vab\f": True,
    b"16\nAB\n": False,
    b"16\nab\0\n": False,
    b"16\nab\n\xffmore": False,
    b"16ab": False,
    b"": False,
}
FLOATS = {b"16 ab": True, b" 16.01 ab\r\n": True, b"16.1 ab": False, b"0x10 ab": False, b"16 ab 1": False, b"": False}
# Their own validators compare tokens as judgepack does.
WITH_DEFAULT = ("icpc-2025", "domjudge")


@pytest.mark.parametrize(
    ("name", "checker"),
    [
        *((name, "tokens") for name in CHECKERS if name not in WITH_DEFAULT),
        *((name, "float 1e-3") for name in WITH_DEFAULT),
    ],
)
def test_checker(make, tmp_path, name, checker):
    source, flags, arguments, stdin, accepts = CHECKERS[name]
    tests = [make.test(1, answer=b"0.5\n"), make.test(2, answer=b"16\nab\n")]
    site = tmp_path / "site"
    program = install(name, make.export(name, make.finish(f"checker: {checker}", tests)), source, flags, site)
    (site / "in").write_bytes(b"1\n2\n")
    (site / "ans").write_bytes(b"16\nab\n")
    for output, right in (TOKENS if checker == "tokens" else FLOATS).items():
        (site / "out").write_bytes(output)
        with (site / stdin).open() as given:
            done = subprocess.run([program, *arguments.split()], cwd=site, stdin=given, capture_output=True, timeout=20)
        assert accepts(done) == right, output
        assert "\ufffd" not in (done.stdout + done.stderr).decode(errors="replace"), "judges decode it strictly"


def guessing(make):
    make.space.write("checkers/guess.cpp", GUESS)
    return make.finish("interactor: guess.cpp", [make.test(21, answer=b"")])


@pytest.mark.parametrize("name", INTERACTORS)
def test_interactor(make, tmp_path, name):
    source, flags, arguments, accepts = INTERACTORS[name]
    archive, site = make.export(name, guessing(make)), tmp_path / "site"
    program = install(name, archive, source, flags, site)
    (site / "in").write_bytes(b"1\n21\n")
    (site / "ans").touch()
    for reply, right in ((b"42\n", True), (b"41\n", False), (b"", False)):
        done = subprocess.run([program, *arguments.split()], cwd=site, input=reply, capture_output=True, timeout=20)
        assert (done.stdout, accepts(done)) == (b"21\n", right)
    if name == "luogu":
        assert archive.files["interactive_lib.cpp"] == b""
        assert "交互题" in archive.steps
    if name == "uoj":
        assert archive.conf()["interaction_mode"] == "on"
        assert int(archive.conf()["interactor_time_limit"]) > 1


def test_cms_manager_talks_through_named_pipes(make, tmp_path):
    site = tmp_path / "site"
    program = install("cms", make.export("cms", guessing(make)), "sum/check/manager.cpp", None, site)
    for pipe in ("from", "to"):
        os.mkfifo(site / pipe)
    for factor, right in ((2, True), (3, False)):
        with subprocess.Popen(f"exec <to >from; read x; echo $(({factor} * x))", shell=True, cwd=site):
            done = subprocess.run([program, "from", "to"], cwd=site, input=b"1\n21\n", capture_output=True, timeout=20)
        assert cms_outcome(done) == right


@pytest.mark.parametrize(
    "files",
    [
        {"main.cpp": "int verdict();\nint main() { return verdict(); }\n", "a.cpp": "int verdict() { return 42; }\n"},
        {"main.py": "import a, sys\nsys.exit(a.VERDICT + len(sys.argv) - 4)\n", "a.py": "VERDICT = 42\n"},
    ],
    ids=["cpp", "python"],
)
def test_domjudge_is_told_how_to_build_a_validator_of_several_files(make, tmp_path, files):
    for name, text in files.items():
        make.space.write(f"checkers/many/{name}", text)
    home = unpack(make.export("domjudge", make.finish("checker: many")).path, tmp_path) / "output_validators/checker"
    subprocess.run(["./build"], cwd=home, check=True)
    assert subprocess.run([home / "run", "in", "ans", "feedback"]).returncode == 42
