"""Calls a checker or an interactor as each judge does, and reads its reply as that judge would.

Written from the judges' own rules, with no use of judgepack's table. A result is a share, or None for a judge error.
"""

import os
import re
import subprocess
import sys

CHECKER_ARGUMENTS = {
    "icpc": "in ans feedback/ points=30",
    "icpc-2025": "in ans feedback/",
    "hydro": "in out ans",
    "hustoj": "in ans out",
    "qduoj": "in out",
    "dmoj": "in out ans",
    "luogu": "in out ans",
    "uoj": "in out ans",
    "cms": "in ans out",
    "polygon": "in out ans",
}
INTERACTOR_ARGUMENTS = {
    **CHECKER_ARGUMENTS,
    "hustoj": "in user.out",
    "dmoj": "in ans",
    "uoj": "in /dev/stdin ans",
    "cms": "from-solution to-solution",
}
STANDARDS = {"qduoj": "c++20", "icpc": "gnu++20", "dmoj": "c++17"}


def install(ported, judge, folder, python=sys.executable, flags=()):
    """The command that starts it."""
    folder.mkdir(exist_ok=True)
    for name, content in ported.files.items():
        (folder / name).write_bytes(content)
    if ported.language == "python":
        return [python, "-I", "-S", ported.main]
    standard = f"-std={STANDARDS.get(judge, 'c++14')}"
    subprocess.run(["g++", standard, *flags, "-o", "program", ported.main], cwd=folder, check=True)
    return ["./program"]


def check(command, judge, folder, test_input, output, answer):
    _lay_out(folder, {"in": test_input, "out": output, "ans": answer if judge != "qduoj" else ""})
    before = set(os.listdir(folder))
    stdin = output if judge.startswith("icpc") else test_input if judge == "qduoj" else ""
    arguments = CHECKER_ARGUMENTS[judge].split()
    done = subprocess.run([*command, *arguments], cwd=folder, input=stdin, capture_output=True, text=True, timeout=60)
    assert set(os.listdir(folder)) == before, "it left a file behind"
    return _heard(judge, folder, done.returncode, done.stdout, done.stderr)


def interact(command, judge, folder, test_input, reply):
    """The solution reads a line, and sends what `reply` makes of it."""
    _lay_out(folder, {"in": test_input, "ans": ""})
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    if judge == "cms":
        for name in INTERACTOR_ARGUMENTS[judge].split():
            (folder / name).unlink(missing_ok=True)
            os.mkfifo(folder / name)
    with subprocess.Popen(
        [*command, *INTERACTOR_ARGUMENTS[judge].split()], cwd=folder, text=True, **streams
    ) as process:
        if judge == "cms":
            process.stdin.write(test_input)
            process.stdin.close()
            with open(folder / "to-solution") as reading, open(folder / "from-solution", "w") as writing:
                writing.write(reply(reading.readline()))
        else:
            process.stdin.write(reply(process.stdout.readline()))
            process.stdin.close()
        stdout, stderr = process.stdout.read(), process.stderr.read()
    assert judge == "cms" or not stdout, "its verdict went to the solution"
    return _heard(judge, folder, process.returncode, stdout, stderr)


def _lay_out(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "feedback").mkdir(exist_ok=True)
    for stale in (folder / "feedback").iterdir():
        stale.unlink()


def _heard(judge, folder, code, stdout, stderr):
    if judge.startswith("icpc"):
        name, unit = ("score.txt", 30) if judge == "icpc" else ("score_multiplier.txt", 1)
        score = folder / "feedback" / name
        assert code == 42 or not score.exists()
        return {42: float(score.read_text()) / unit if score.exists() else 1, 43: 0}.get(code)
    if judge == "cms":
        return float(stdout) if code == 0 else None
    if judge == "qduoj":
        return {0: 1, 1: 0}.get(code)
    if code == 7 and judge == "dmoj":
        top, bottom = re.search(r"^partial (\d+)/(\d+)$", stderr, re.MULTILINE).groups()
        return int(top) / int(bottom)
    if code == 7 and judge == "hustoj":
        return float(stderr.splitlines()[-1].removeprefix("points "))
    if judge in ("hydro", "uoj"):
        first, second, *_ = [*stderr.split(), ""]
        return float(second) if first == "points" else {"ok": 1, "FAIL": None}.get(first, 0)
    return float(re.search(r"points (\S+)", stderr)[1]) if code == 7 else {0: 1, 1: 0, 2: 0}.get(code)
