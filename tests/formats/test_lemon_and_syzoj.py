"""LemonLime and SYZOJ call a checker in ways of their own."""

import json
import subprocess

import pytest
from formats.making import unpack
from formats.test_checkers import GUESS, TOKENS

NEAR = """\
#include <cstdio>
#include <cstdlib>
#include <string>
int main(int, char** argv) {
    int wanted, said;
    if (std::fscanf(std::fopen(argv[2], "r"), "%d", &wanted) != 1 || std::scanf("%d", &said) != 1) return 43;
    if (std::abs(said - wanted) > 1) return 43;
    FILE* share = std::fopen((std::string(argv[3]) + "score_multiplier.txt").c_str(), "w");
    std::fputs(said == wanted ? "1" : "0.3", share);
    std::fclose(share);
    return 42;
}
"""
CHECKERS = {
    "tokens": {output: int(right) for output, right in TOKENS.items()},
    "near.cpp": {b"16\r\n": 1, b"17\n": 0.3, b"18\n": 0},
}


def exported(make, name, checker, site):
    make.space.write("checkers/near.cpp", NEAR)
    unpack(make.export(name, make.finish(f"checker: {checker}")).path, site)
    (site / "input").write_bytes(b"1\n2\n")
    (site / "answer").write_bytes(b"16\nab\n")


@pytest.mark.parametrize("checker", CHECKERS)
def test_lemon_builds_its_checkers_with_the_script_and_gets_whole_points(make, tmp_path, checker):
    site = tmp_path / "a folder"
    exported(make, "lemon", checker, site)
    subprocess.run([site / "sum/build-checkers.sh"], check=True, capture_output=True)
    (task,) = json.loads((site / "sum/sum.cdf").read_bytes())["tasks"]
    program = site / "sum/data" / task["specialJudge"]
    for output, share in CHECKERS[checker].items():
        (site / "out").write_bytes(output)
        subprocess.run([program, "input", "out", "answer", "10", "_score", "_message"], cwd=site, check=True)
        assert (site / "_score").read_text() == f"{round(10 * share)}\n", output
    assert b"memstream" not in program.with_suffix(".cpp").read_bytes(), "Windows has none"


@pytest.mark.parametrize("checker", CHECKERS)
def test_syzoj_passes_no_arguments_and_reads_a_percentage(make, tmp_path, checker):
    exported(make, "syzoj", checker, tmp_path)
    subprocess.run(["g++", "-std=c++17", "checker.cpp"], cwd=tmp_path, check=True)
    for output, share in CHECKERS[checker].items():
        (tmp_path / "user_out").write_bytes(output)
        assert float(subprocess.check_output(["./a.out"], cwd=tmp_path)) == pytest.approx(100 * share), output


def test_syzoj_takes_an_interactor_only_if_it_needs_no_end_of_the_output(make, tmp_path):
    dialogue = make.engine.store.put_bytes(b"<21\n>42\n")
    tests = [make.test(21, sample=True, answer=b"", transcript=dialogue)]
    make.space.write("checkers/guess.cpp", GUESS)
    unpack(make.export("syzoj", make.finish("interactor: guess.cpp", tests)).path, tmp_path)
    subprocess.run(["g++", "-std=c++17", "interactor.cpp"], cwd=tmp_path, check=True)
    (tmp_path / "input").write_bytes(b"1\n5\n")
    for reply, score in ((b"10\n", "100\n"), (b"11\n", "0\n")):
        assert subprocess.check_output(["./a.out"], cwd=tmp_path, input=reply) == b"5\n"
        assert (tmp_path / "score.txt").read_text() == score
    make.space.write("checkers/guess.cpp", GUESS.replace('"%d", &guess) == 1', '"%d %c", &guess, argv[0]) == 1'))
    assert "output never ends" in make.refusal("syzoj", make.finish("interactor: guess.cpp", tests))
