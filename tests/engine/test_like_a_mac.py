"""What a Mac has: `g++` is clang with libc++, and there is no native launcher and no Landlock."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support import REPO

pytestmark = pytest.mark.consumer

AS_ON_A_MAC = """
import sys
from judgepack.cli.main import main
from judgepack.engine import engine
from judgepack.engine.launcher import client

engine.landlock_abi = lambda: 0
engine.launcher_command = lambda cache: client._python_command("judgepack.engine.launcher.portable")
sys.exit(main())
"""
GNU_HABITS = """
#include <bits/stdc++.h>
#ifndef _LIBCPP_VERSION
#error this is not libc++
#endif
using namespace std;
int main() {
  int n; cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  assert(__gcd(12, 18) == 6 && std::__gcd(0LL, 5LL) == 5 && __lg(1) == 0 && std::__lg(1LL << 40 | 5) == 40);
  cout << accumulate(a.begin(), a.end(), 0LL) << "\\n";
}
"""


@pytest.fixture
def judgepack(space, tmp_path, need):
    (tools := tmp_path / "mac/bin").mkdir(parents=True)
    (tools / "g++").write_text(f'#!/bin/sh\nexec {need("clang++")} -stdlib=libc++ "$@"\n')
    (tools / "g++").chmod(0o755)
    env = {**os.environ, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}

    def run(*args):
        command = [sys.executable, "-c", AS_ON_A_MAC, *args]
        done = subprocess.run(command, cwd=space.root, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "this system cannot confine programs" in done.stdout
        return done.stdout

    return run


def test_a_shipped_problem_builds(space, judgepack):
    for folder in ("problems/road-trips", "reference/road-trips", "checkers", "validators", "generators"):
        shutil.copytree(REPO / folder, space.root / folder)
    solution = space.root / "reference/road-trips/accepted/count_crossings.cpp"
    solution.write_text("#include <bits/stdc++.h>\n" + re.sub("#include.*", "", solution.read_text()))
    assert "road-trips: ok" in judgepack("build")


def test_contest_code_written_for_gcc_compiles(space, judgepack):
    space.add_sum("tests: [{where: n >= 2, count: 2}]\n")
    space.write("reference/sum/rejected/habits.cpp", GNU_HABITS)
    assert " AC " in judgepack("judge", "sum", "rejected/habits.cpp")
