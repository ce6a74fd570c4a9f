"""The review pages, as Chromium shows them."""

from dataclasses import replace
from fractions import Fraction

import pytest
from statements.rendering import blob, finish

from judgepack.diagnostics import Diagnostic, Place
from judgepack.finished import Finished, Judged, Result, Verdict
from judgepack.finished import Test as Case
from judgepack.statements.report import render_index, render_report

MARKUP = '<img src=x onerror="document.title=1">'
SIDE = {"killed": 7, "mutants": 10, "answers": {"1": 3}, "bounds_reached": 3, "bounds": 4}
HARDENED = {
    "seconds": 60.2,
    "before": SIDE,
    "after": {**SIDE, "killed": 9},
    "survivors": ["a < b -> a <= b"],
    "kept": [{"name": "found-1", "reason": "kills a mutant"}],
    "headline": None,
}


@pytest.fixture
def finished(space):
    space.add_sum("subtasks:\n  - {name: small, points: 30, constraints: n <= 3}\n  - {name: full, points: 70}\n")
    space.write("contest.yaml", f"title: '{MARKUP}'\nproblems: [sum]\n")
    base = finish(space)
    data, answer = blob(space.write("big.in", "100\n" + "1000 " * 99 + "5\n")), blob(space.write("big.ans", MARKUP))
    tests = [
        *base.tests,
        *(Case(f"{number}-big", data, answer, origin="planned", subtasks=("full",)) for number in range(2, 40)),
    ]
    right = {test.name: Result(Verdict.AC, Fraction(1), 0.25, 3 << 20) for test in tests}
    slow = {"1-1": right["1-1"], "2-big": Result(Verdict.TLE, Fraction(0), 3.0, 1 << 20, MARKUP)}
    scores = {"small": (Verdict.AC, Fraction(30)), "full": (Verdict.TLE, Fraction(0))}
    judged = (
        Judged("accepted/sum.py", base.problem.solutions[0], "python", Verdict.AC, "2-big", right, 1.0, Fraction(100)),
        Judged(
            "accepted/slow.py", None, "python", Verdict.TLE, "2-big", slow, 1.0, Fraction(30), scores, False, MARKUP
        ),
    )
    diagnostics = (Diagnostic("note", "a note"), Diagnostic("warning", MARKUP, Place("a.yaml", 3, text=MARKUP), MARKUP))
    bounds = {"n <= 100": "2-big", "1 <= n": None}
    base = replace(base, basis=("sum.py alone wrote the answers",))
    return replace(
        base, tests=tuple(tests), judged=judged, bounds=bounds, answers={"6": 3, MARKUP: 1}, diagnostics=diagnostics
    )


@pytest.mark.consumer
def test_report_shows_what_is_wrong_first_and_then_the_evidence(finished, visit):
    out = finished.problem.out
    page = visit(render_report(finished, HARDENED, {"icpc": out / "icpc/sum.zip"}, out))
    assert page.locator("h2").first.inner_text() == "What is wrong"
    findings = page.locator(".finding").all_inner_texts()
    assert [text.split()[0] for text in findings] == ["error", "warning", "note", "note"]
    assert "accepted/slow.py" in findings[0] and findings[1].count(MARKUP) == 3 and "1 <= n" in findings[2]
    assert page.locator("img").count() == 0
    assert MARKUP in page.locator("tr", has_text="not as declared").first.inner_text()
    assert page.locator(".matrix tr").last.locator("td").all_inner_texts()[:3] == ["✓", "T", ""]
    assert page.locator('a[href="icpc/sum.zip"]').count() == 1

    def centre(selector):
        box = page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2

    start, limit = page.locator(".plot svg").first.bounding_box()["x"], centre(".plot .limit")
    assert (centre(".plot .AC") - start) / (limit - start) == pytest.approx(0.25, abs=0.02)
    assert centre(".plot .TLE") > limit
    text = " ".join(page.inner_text("body").split())
    for part in (
        "What the answers rest on sum.py alone wrote the answers",
        "AC 30 TLE 0 30",
        "Tests 0 38",
        "Bounds reached: 1 of 2",
        "3 (75%)",
        "After 9 of 10",
        "a < b -> a <= b",
    ):
        assert part in text
    card = page.inner_text("#test-2-big")
    assert "planned" in card and "501 B" in card and "1000 1000" in card and "accepted/slow.py" in card


@pytest.mark.consumer
def test_index_links_each_report_and_repeats_its_faults(finished, visit):
    page = visit(render_index(finished.problem.workspace, [finished], finished.problem.out.parent))
    assert page.title() == MARKUP
    assert page.locator(".finding").first.inner_text().startswith("sum: error")
    assert page.get_attribute("td a", "href") == "sum/report.html"
    assert "25% of the limit" in page.inner_text("table")


def test_report_of_a_build_that_failed_at_any_stage(finished, tmp_path):
    failure = (Diagnostic("error", "the generator crashed"),)
    unanswered = tuple(
        replace(test, answer=None, input=blob(finished.statements["en"].pdf)) for test in finished.tests[:2]
    )
    for tests in ((), unanswered):
        failed = Finished(finished.problem, tests, {}, diagnostics=failure)
        assert "the generator crashed" in render_report(failed, None, {}, tmp_path).read_text()
        assert "the generator crashed" in render_index(failed.problem.workspace, [failed], tmp_path).read_text()
