"""Whatever happened before, a build gives what a clean one gives and touches no source."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from support import FEW_TESTS, SUM_PY, SUM_SPEC, Space, lacking

EDITS = {
    "problems/sum/problem.yaml": [SUM_SPEC + FEW_TESTS, SUM_SPEC.replace("100\n", "90\n") + FEW_TESTS],
    "problems/sum/statement.en.md": ["Add them up.\n", "Sum them up.\n"],
    "reference/sum/accepted/sum.py": [SUM_PY + "0\n", SUM_PY + "print(1)\n"],
    "reference/sum/wrong_answer/one.py": ["print(1)\n", "print(2)\n"],
}


def sources(space):
    return space.files("problems/**/*") | space.files("reference/**/*")


def verdicts(result):
    return [(each["name"], each["verdict"], each["deciding_test"]) for each in result["problems"][0]["solutions"][1:]]


def clean_build(files, folder):
    space = Space(folder)
    for name, content in files.items():
        space.write(name, content)
    return verdicts(space.json("build")), space.products()


class Builds(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.space = Space(self.home / "workspace")
        self.space.add_sum()
        for name, versions in EDITS.items():
            self.space.write(name, versions[0])
        self.sources = sources(self.space)
        self.clean_builds = {}

    def expected(self):
        key = tuple(self.sources.values())
        if key not in self.clean_builds:
            self.clean_builds[key] = clean_build(self.sources, self.home / str(len(self.clean_builds)))
        return self.clean_builds[key]

    @rule(name=st.sampled_from(list(EDITS)))
    def edit(self, name):
        versions = EDITS[name]
        self.space.write(name, versions[self.sources[name].decode() == versions[0]])
        self.sources = sources(self.space)

    @rule()
    def build(self):
        assert (verdicts(self.space.json("build")), self.space.products()) == self.expected()

    @rule(delay=st.integers(0, 1200), how=st.sampled_from([signal.SIGKILL, signal.SIGINT]))
    def interrupt(self, delay, how):
        with self.space.start("build") as build:
            build.stdout.readline()  # It has begun.
            time.sleep(delay / 1000)
            os.killpg(build.pid, how)
        wanted = self.expected()[1]
        assert all(data == wanted[name] for name, data in self.space.files("out/sum/icpc/*").items())

    @rule(step=st.integers(1, 4), harm=st.sampled_from(["cut", "garble", "delete"]))
    def damage_the_cache(self, step, harm):
        entries = [*self.space.files(".judgepack/*/*"), *self.space.files("out/sum/.judgepack-stamp")]
        for name in entries[::-step]:
            path = self.space.root / name
            data = path.read_bytes()
            path.unlink()
            if harm != "delete":
                path.write_bytes(data[: len(data) // 2] if harm == "cut" else data[::-1])

    @rule()
    def build_twice_at_once(self):
        with self.space.start("build") as first, self.space.start("build") as second:
            said = first.stdout.read() + second.stdout.read()
        assert (first.returncode, second.returncode) == (0, 0), said
        assert self.space.products() == self.expected()[1]

    @invariant()
    def sources_are_untouched(self):
        assert sources(self.space) == self.sources

    def teardown(self):
        try:
            self.build()
        finally:
            shutil.rmtree(self.home)


TestBuilds = Builds.TestCase
TestBuilds.settings = settings(
    max_examples=int(os.environ.get("SOAK", 3)), stateful_step_count=9, phases=[Phase.generate]
)

ON_A_SMALL_DISK = """\
set -e
mount -t tmpfs -o size=8m none "$1"
cp -r problems reference "$1"
cd "$1"
for free in 0 40 100 200 400 1100; do
  head -c $(( ($(df -k --output=avail . | tail -1) - free) * 1024 )) /dev/zero > filler || true
  "$2" -m judgepack build > /dev/null || echo "exit $? with $(ls out/sum/icpc 2> /dev/null | wc -l) archives"
  rm filler
done
"$2" -m judgepack build > /dev/null
cp -r out "$OLDPWD"
"""


def test_a_full_disk_is_no_verdict_and_leaves_no_trace(space, tmp_path, need):
    space.add_sum(FEW_TESTS)
    (tmp_path / "disk").mkdir()
    private_mounts = [need("unshare"), "--user", "--map-root-user", "--mount"]
    if subprocess.run([*private_mounts, "mount", "-t", "tmpfs", "none", tmp_path / "disk"]).returncode:
        lacking("this system gives users no mounts of their own")
    script = ["bash", "-c", ON_A_SMALL_DISK, "bash", tmp_path / "disk", sys.executable]
    done = subprocess.run([*private_mounts, *script], cwd=space.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    assert set(done.stdout.splitlines()) == {"exit 3 with 0 archives"}
    assert space.products() == clean_build(sources(space), tmp_path / "clean")[1]
