"""judgepack beside BAPCtools, testlib and CYaRon. Wall-clock seconds, each the median of three runs."""

from __future__ import annotations

import itertools
import os
import shutil
import sys
import tempfile
import timeit
from pathlib import Path

from bench import CONSUMERS, JUDGEPACK, PEERS, REPO, add_problem, compare, median, run, write

from judgepack.engine.engine import Engine
from judgepack.engine.model import Limits
from judgepack.generation.generate import compose
from judgepack.language.parse import extend, source_lines
from judgepack.validation.cpp import emit_validator
from judgepack.workspace.load import find_workspace, load_problem

SIZES = [10_000] * 8 + [300] * 12
SOLUTIONS = ["accepted/xor.cpp", "wrong_answer/ordinary_nim.cpp"]
ARRAY = ("n;a[n]", "1 <= n <= 5*10^6;0 <= a <= {most}")
TREE = ("n;repeat n - 1:;  u v", "1 <= n <= 10^6;tree(n, u, v)")
GRAPH = ("n m;repeat m:;  u v", "1 <= n <= 5*10^5;0 <= m <= 10^6;simple(n, u, v);connected(n, u, v)")
WHERE = {"array": "n == 5*10^6", "tree": "n == 10^6", "graph": "n == 5*10^5 and m == 10^6"}
edits = itertools.count(1)


def our_anti_nim(root: Path) -> Path:
    tests = "".join(f"  - {{where: t == 50 and n == {n}, count: {SIZES.count(n)}}}\n" for n in dict.fromkeys(SIZES))
    rules = "5 <= t <= 50;1 <= n <= 10^4;0 <= a <= 10^9;max(a) > 0"
    add_problem(root, "antinim", "t;repeat t:;  n;  a[n]", rules, "tests:\n" + tests)
    shutil.copytree(REPO / "problems/anti-nim/samples", root / "problems/antinim/samples")
    for name in SOLUTIONS:
        write(root / "reference/antinim" / name, (REPO / "reference/anti-nim" / name).read_text())
    return root / "reference/antinim" / SOLUTIONS[1]


def their_anti_nim(home: Path) -> Path:
    identity = "uuid: 6f1c2a52-0d55-4a4e-9c57-3f0f4c1d7b10\nname: Anti-Nim\nlimits: {time_limit: 2.0, memory: 256}\n"
    write(home / "problem.yaml", "problem_format_version: 2025-09\n" + identity)
    write(home / "statement/problem.en.tex", "\\problemname{Anti-Nim}\nA benchmark.\n")
    write(home / "generators/games.cpp", (PEERS / "bapctools_generator.cpp").read_text())
    shutil.copy(next((REPO / "problems/anti-nim/samples").glob("*.in")), home / "generators/sample.in")
    secret = "".join(f"      '{number:02}': games.cpp {n} {{seed:{number}}}\n" for number, n in enumerate(SIZES))
    groups = f"data:\n  sample:\n    data:\n      '1': {{copy: sample}}\n  secret:\n    data:\n{secret}"
    write(home / "generators/generators.yaml", f"solution: /submissions/{SOLUTIONS[0]}\n{groups}")
    validator = write(home / "input_validators/v/v.cpp", (PEERS / "bapctools_validator.cpp").read_text())
    shutil.copy(next(CONSUMERS.glob("bapctools/lib/*/*/bapctools/resources/headers/validation.h")), validator.parent)
    for name in SOLUTIONS:
        write(home / "submissions" / name, (REPO / "reference/anti-nim" / name).read_text())
    return home / "submissions" / SOLUTIONS[1]


def edit(source: Path) -> None:
    write(source, source.read_text() + f"int edit{next(edits)};\n")


def builds(scratch: Path) -> None:
    ours, theirs = scratch / "ours", scratch / "contest" / "antinim"
    our_wrong, their_wrong = our_anti_nim(ours), their_anti_nim(theirs)
    write(theirs.parent / ".bapctools.yaml", "ignore_warning: [No dedicated answer validators found.]\n")

    def judgepack() -> float:
        return run(JUDGEPACK, "build", cwd=ours).wall

    def bt(*words: str) -> float:
        return run(CONSUMERS / "bapctools/bin/bt", *words, "-B", cwd=theirs).wall

    def cold(*folders: Path) -> None:
        for folder in (*folders, scratch / "cache", scratch / "tmp"):
            shutil.rmtree(folder, ignore_errors=True)
        (scratch / "tmp").mkdir()

    our_cold = median(lambda: cold(ours / "out", ours / ".judgepack") or judgepack())
    our_idle = median(judgepack, 9)
    our_edit = median(lambda: edit(our_wrong) or judgepack())
    # `bt run` generates first. BAPCtools makes no statement and no archive here.
    compare("cold build", our_cold, "BAPCtools", median(lambda: cold(theirs / "data") or bt("run")), 8)
    compare("build, nothing changed", our_idle, "`bt generate`", median(lambda: bt("generate"), 9), 2)
    compare(
        "build, one wrong solution edited", our_edit, "BAPCtools", median(lambda: edit(their_wrong) or bt("run")), 2
    )


def libraries(root: Path) -> float:
    """The floor under any command that reads a problem and draws from it."""
    code = "import gc, os; gc.disable(); import numpy.random, yaml; from pydantic import BaseModel, Field; os._exit(0)"
    return run("env", "OPENBLAS_NUM_THREADS=1", sys.executable, "-c", code, cwd=root).wall


def generation(root: Path, name: str, command: float, testlib: float) -> None:
    """The whole command, which the targets are for; then what a test costs inside a build, which starts only once."""
    python, data = CONSUMERS / "cyaron/bin/python", root.parent / "data.in"
    cyaron = median(lambda: run(python, PEERS / "cyaron_generator.py", name, cwd=root, stdout=data).wall)
    compare(f"`gen`: {name}", command, "CYaRon", cyaron, 10)
    compare(f"`gen`: {name}", command, "testlib", testlib, 1)

    spec = extend(load_problem(find_workspace(root), name).spec, source_lines(WHERE[name], "--where"))
    alone = median(lambda: timeit.timeit(lambda: data.write_bytes(compose(spec, 1).data), number=1))
    their_start = median(lambda: run(python, "-c", "import cyaron", cwd=root).wall)
    compare(f"{name}, without start-up", alone, "CYaRon less its start-up", cyaron - their_start)
    compare(f"{name}, without start-up", alone, "testlib", testlib)


def inputs(scratch: Path) -> None:
    root, data = scratch / "inputs", scratch / "data.in"
    for name, (layout, rules) in {"array": ARRAY, "tree": TREE, "graph": GRAPH}.items():
        add_problem(root, name, layout, rules.format(most=10**9))

    def compile_testlib(name: str, most: int) -> float:
        flags = ["-O2", "-std=c++17", f"-DMOST={most}", "-I", CONSUMERS / "include"]
        return run("g++", *flags, PEERS / f"testlib_{name}.cpp", "-o", scratch / name, cwd=root).wall

    def generate(name: str) -> float:
        return run(JUDGEPACK, "gen", name, "--seed", 1, "--where", WHERE[name], cwd=root, stdout=data).wall

    def validate() -> float:
        return run(JUDGEPACK, "validate", "array", data, cwd=root).wall

    def their_generate(name: str) -> float:
        return run(scratch / "generator", name, cwd=root, stdout=data).wall

    def their_validate() -> float:
        return run(scratch / "validator", cwd=root, stdin=data, ok=(0, 42)).wall

    def our_change() -> float:
        add_problem(root, "array", ARRAY[0], ARRAY[1].format(most=10**9 - next(edits)))
        return generate("array") + validate()

    def their_change() -> float:
        most = 10**9 - next(edits)
        return (
            compile_testlib("generator", most)
            + compile_testlib("validator", most)
            + their_generate("array")
            + their_validate()
        )

    compare("changed bound to a valid input", median(our_change), "testlib", median(their_change), 5)
    add_problem(root, "array", ARRAY[0], ARRAY[1].format(most=10**9))
    for name in WHERE:
        generation(root, name, median(lambda name=name: generate(name)), median(lambda name=name: their_generate(name)))
    print(
        f"| a bare Python that imports numpy, pydantic and PyYAML | {median(lambda: libraries(root), 9):.3g} s | | | |"
    )

    their_generate("array")
    testlib, problem = median(their_validate), load_problem(find_workspace(root), "array")
    assert problem.spec
    source = write(scratch / "ours.cpp", emit_validator(problem.spec))
    run("g++", "-O2", source, "-o", scratch / "our-validator", cwd=root)
    alone = median(lambda: run(scratch / "our-validator", cwd=root, stdin=data, ok=(42,)).wall, 9)
    with Engine(problem.workspace) as engine:
        peak = engine.run(engine.compile(source), stdin=engine.store.put_file(data), limits=Limits()).memory
    compare(f"the validator alone ({peak / 2**20:.1f} MiB)", alone, "testlib", testlib, 15)
    validate()
    compare("the `validate` command", median(validate, 9), "testlib", testlib, 2.5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # Both tools keep things in these, and a cold build must find them empty.
        os.environ.update(XDG_CACHE_HOME=f"{folder}/cache", XDG_CONFIG_HOME=f"{folder}/config", TMPDIR=f"{folder}/tmp")
        print("| work | judgepack | peer | ratio | target |\n|---|---|---|---|---|")
        builds(scratch)
        inputs(scratch)
