"""The manual's own examples, run as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import REPO

BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["tutorial.md", "tutorial.zh.md"])
def test_the_tutorial(page, tmp_path):
    """Its first part. tests/points/test_example_contest.py runs the second."""
    folder, env = tmp_path, {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    said = {}
    for kind, title, text in BLOCK.findall((REPO / "docs" / page).read_text().partition("\n# ")[0]):
        if title:
            (folder / title).parent.mkdir(exist_ok=True)
            (folder / title).write_text(text)
        for command in text.splitlines() if kind == "sh" else ():
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            done = subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, text=True)
            assert done.returncode == command.endswith("# exit 1"), command + done.stdout + done.stderr
            said[command.removeprefix("judgepack ").split()[0]] = done.stdout
    assert "locally minimal):\n  2\n  2 1\nexpected" in said["stress"]


def test_the_examples_of_the_yaml_page_build(space):
    *parts, contest = (text for _, _, text in BLOCK.findall((REPO / "docs/problem-yaml.md").read_text()))
    space.add_sum("".join(parts))
    space.write("contest.yaml", contest)
    space.write("generators/pairs.py", "import sys\nprint(2)\nprint(sys.argv[1], int(sys.argv[2]) % 1000)\n")
    (summary,) = space.json("build")["problems"]
    assert [archive["format"] for archive in summary["archives"]] == ["icpc", "hydro"]


def test_the_readmes_spec_generates(space):
    (spec,) = (text for kind, _, text in BLOCK.findall((REPO / "README.md").read_text()) if kind == "yaml")
    space.write("problems/p/problem.yaml", spec)
    space.run("validate", "p", "-", stdin=space.run("gen", "p", "--seed", 1).stdout)


def test_links_between_pages_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    for page in [REPO / "README.md", *REPO.glob("docs/*.md")]:
        prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / (path or page.name)
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"
