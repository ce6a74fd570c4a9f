"""Every page and PDF of the shipped problems, after a real build."""

import pytest
from statements.rendering import pdf_text, render
from support import REPO

from judgepack.workspace.kinds import OutputOnly
from judgepack.workspace.load import find_workspace, load_problem

pytestmark = pytest.mark.consumer

PROBLEMS = sorted(path.parent.name for path in REPO.glob("problems/*/problem.yaml"))
LIMIT_LABELS = {"en": "Time limit", "zh": "时间限制"}


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.usefixtures("chinese_font")
def test_statements_editorials_and_report(shipped, visit, name):
    problem = load_problem(find_workspace(shipped.root), name)
    sample = problem.samples[0]
    shown = sample.transcript.read_text().splitlines()[0][1:] if sample.transcript else sample.input.read_text()
    for kind, languages in (("statement", problem.statements), ("editorial", problem.editorials)):
        for language in languages:
            page = visit(problem.out / f"{kind}.{language}.html")
            assert page.locator("math").count() > 0
            for text in (page.inner_text("body"), pdf_text(problem.out / f"{kind}.{language}.pdf")):
                assert squeezed(problem.title(language)) in squeezed(text)
                assert not {"$", "\\", "\ufffd"} & set(text) and "{{" not in text
                if kind == "statement":
                    assert (squeezed(LIMIT_LABELS[language]) in squeezed(text)) != isinstance(problem.kind, OutputOnly)
                    assert squeezed(shown) in squeezed(text)
    page = visit(problem.out / "report.html")
    assert page.locator(".finding.error").count() == 0
    assert page.locator(".matrix th[scope=row]").count() == len(problem.solutions)
    assert page.locator(".test").count() == len(list(problem.out.glob("tests/*.in")))
    assert all((problem.out / link.get_attribute("href")).is_file() for link in page.locator(".links a").all())


@pytest.mark.usefixtures("chinese_font")
def test_index_and_booklets(shipped, visit):
    out, workspace = shipped.root / "out", find_workspace(shipped.root)
    links = [link.get_attribute("href") for link in visit(out / "index.html").locator("a").all()]
    assert {f"{name}/report.html" for name in PROBLEMS} | {"booklet.en.pdf", "contestants.zip"} <= set(links)
    assert all((out / link).is_file() for link in links)
    for language in LIMIT_LABELS:
        text = squeezed(pdf_text(out / f"booklet.{language}.pdf"))
        for name, letter in workspace.letters.items():
            assert squeezed(f"{letter}. {load_problem(workspace, name).title(language)}") in text


def test_wide_things_scroll_within_the_page(space, visit):
    wide = " + ".join(["a_i"] * 80)
    table = "|" + " column |" * 20 + "\n|" + "-|" * 20
    statement = render(
        space, f"${wide}$\n\n$${wide}$$\n\n- ${wide}$\n\n{table}\n\n{'x' * 300}\n\n```\n{'y' * 300}\n```\n"
    )
    assert visit(statement.html).locator("table").count() == 1
