"""Kattis's statement check, which runs lualatex and plasTeX. It needs TeX, so only `make check-tex` runs this file."""

import subprocess
import zipfile

import pytest
from formats.test_consumers import FOR_KATTIS
from statements.rendering import PNG, SVG, render
from statements.test_convert import EVERYTHING, SPECIAL

from judgepack.statements import convert
from judgepack.statements.tex import tex_images, tex_text


@pytest.fixture
def verify(need):
    def check(package):
        command = [need("problemtools/bin/verifyproblem"), package, "-p", "statement"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert " 0 errors" in done.stdout, done.stdout + done.stderr

    return check


@pytest.mark.parametrize("name", FOR_KATTIS)
def test_shipped_archives(shipped, verify, tmp_path, name):
    (archive,) = (shipped.root / "out" / name / "icpc").glob("*.zip")
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(tmp_path / archive.stem)
    assert (tmp_path / archive.stem / "problem_statement/problem.en.tex").is_file()
    verify(tmp_path / archive.stem)


def test_every_element(space, verify):
    space.write("problems/sum/a.svg", SVG)
    space.write("problems/sum/b.png", PNG)
    long_row = "subtasks:\n  - {name: a, points: 100, description: " + "many words " * 20 + "}\n"
    statement = render(space, EVERYTHING, long_row)
    body = "\n\n".join(f"## {statement.headings[name]}\n\n{text}" for name, text in statement.sections.items())
    folder, title = "../sum/problem_statement/", tex_text(SPECIAL)
    package = space.write("../sum/problem.yaml", "name: Sum\n").parent
    space.write(folder + "problem.en.tex", f"\\problemname{{{title}}}\n{convert.to_tex(body)}\n".encode())
    for name, data in tex_images(statement.images).items():
        space.write(folder + name, data)
    verify(package.resolve())
