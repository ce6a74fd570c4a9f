"""Statements rendered straight from a workspace's files, with the samples' stored answers and no program run."""

import hashlib
from textwrap import dedent

from pypdf import PdfReader

from judgepack.finished import Blob, Finished
from judgepack.finished import Test as Case
from judgepack.statements.render import render_statements
from judgepack.workspace.load import find_workspace, load_problem

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c6338a0a0000002a40101e34ca72d0000000049454e44ae426082"
)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><circle cx="40" cy="20" r="15"/></svg>'


def blob(path):
    return path and Blob(hashlib.sha256(path.read_bytes()).hexdigest(), path.stat().st_size, path)


def finish(space, problem_id="sum"):
    problem = load_problem(find_workspace(space.root), problem_id)
    tests = tuple(
        Case(
            f"{number}-{each.name}",
            blob(each.input),
            blob(each.answer),
            True,
            each.name,
            "sample",
            (),
            blob(each.transcript),
        )
        for number, each in enumerate(problem.samples, 1)
    )
    statements, diagnostics = render_statements(problem, tests, problem.out)
    return Finished(problem, tests, statements, diagnostics=tuple(diagnostics))


def render(space, story, extra="", language="en"):
    """The statement of the sum problem with this text."""
    space.add_sum(extra)
    space.write("problems/sum/samples/1.ans", "6\n")
    space.write(f"problems/sum/statement.{language}.md", story if isinstance(story, bytes) else dedent(story))
    return finish(space).statements[language]


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def pdf_text(path):
    return " ".join(pdf_pages(path))
