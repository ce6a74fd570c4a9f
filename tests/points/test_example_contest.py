"""examples/noip-mock, taken through the second part of the Chinese tutorial."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import yaml
from pypdf import PdfReader
from support import REPO

COUNTS = {"lantern": 10, "ferry": 20, "post": 10, "canteen": 10}


def follow_tutorial(folder):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    text = (REPO / "docs/tutorial.zh.md").read_text().partition("\n# ")[2]
    for quoted in re.findall(r"(?s)```yaml\n(.*?)```", text):
        assert any(quoted in path.read_text() for path in folder.rglob("*.yaml"))
    script = "".join(re.findall(r"(?s)```sh\n(.*?)```", text))
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0 and "warning" not in done.stdout + done.stderr, done.stdout + done.stderr


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_one_workspace_gives_four_judges_the_booklet_and_the_scores(tmp_path):
    home = tmp_path / "examples/noip-mock"
    shutil.copytree(REPO / "examples/noip-mock", home, ignore=shutil.ignore_patterns("out", ".judgepack", "room"))
    follow_tutorial(tmp_path)
    out = home / "out"
    (lemon,) = out.glob("_contest/lemon/*.zip")
    contest = json.loads(next(data for name, data in members(lemon).items() if name.endswith(".cdf")))
    assert [len(task["testCases"]) for task in contest["tasks"]] == list(COUNTS.values())
    for name, count in COUNTS.items():
        points = [
            path.read_bytes() for path in sorted(out.glob(f"{name}/tests/*.in")) if not path.name.startswith("00")
        ]
        assert len(set(points)) == count
        for judge in ("hydro", "luogu"):
            files = members(out / name / judge / f"{name}.zip")
            assert [files[each] for each in sorted(files) if re.search(r"(^|testdata/)\d+\.in$", each)] == points
        assert list(out.glob(f"{name}/fps/*"))
        # The build has held each partial solution to its stated score. Each must have one.
        stated = yaml.safe_load((home / "problems" / name / "problem.yaml").read_text())["solutions"]
        assert stated.keys() == {path.name for path in home.glob(f"reference/{name}/partially_accepted/*")}

    handed_out = members(out / "contestants.zip")
    assert handed_out["ferry/ferry2.in"].startswith(b"7 100000\n") and "ferry/ferry3.ans" in handed_out
    pages = [re.sub(r"\s", "", page.extract_text()) for page in PdfReader(out / "booklet.zh.pdf").pages]
    assert len(pages) <= 9 and all(word in pages[0] for word in ("测试点数目", "ferry.cpp", "-std=c++14", "注意事项"))
    assert "见下发文件中的ferry/ferry2.in" in "".join(pages)
    rows = list(csv.reader((home / "scores.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [["1", "张三", "120"], ["2", "李四", "30"]]
