"""A problem's folder for a DMOJ judge. The site has no import: limits and statement are typed in."""

from __future__ import annotations

import codecs

from judgepack.diagnostics import Rejected
from judgepack.formats import graders, prose
from judgepack.formats.attachments import put_attachments_beside
from judgepack.formats.checkers import ported
from judgepack.formats.draft import Draft, number
from judgepack.formats.names import padded, short_name
from judgepack.formats.samples import put_unprinted_beside
from judgepack.formats.scoring import (
    TestGroup,
    flattened,
    groups_of,
    nested,
    require_whole_dependencies,
    split,
    unscored_groups,
)
from judgepack.formats.traits import Trait
from judgepack.workspace.graders import C_FAMILY

_EXECUTORS = {"c++17": "CPP17", "c++20": "CPP20", "python": "PY3"}
# The site refuses statements that have these characters.
_SPELLING = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "−": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


def describe(draft: Draft) -> None:
    problem, tests = draft.problem, draft.tests
    draft.require_standard_streams()
    draft.require_limits_within(60, 1024)
    draft.name = code = short_name(problem, 20)
    batches = _batches(draft)
    scoring = f"{number(sum(batch.points for batch in batches))} points, partial on" if draft.scored else "partial off"
    draft.steps += [
        "Unpack the archive into the judge's problem folder.",
        f"On the site, add a manually managed problem: code {code}, time limit {number(problem.time_limit)} s, "
        f"memory limit {draft.mebibytes * 1024} KB, {scoring}.",
    ]
    prose.put_beside(draft, ("~", "~"), _SPELLING)
    put_unprinted_beside(draft, spelling=_SPELLING)
    put_attachments_beside(draft, "upload it to the site, and link it from the statement")
    stems = {test: f"tests/{padded(index, len(tests))}" for index, test in enumerate(tests, 1)}
    ids = {batch.name: index for index, batch in enumerate(batches, 1)}
    cases = [
        {"points": number(batch.points)}
        | ({"dependencies": [ids[name] for name in batch.needs]} if batch.needs else {})
        | {"batched": [{"in": f"{stems[test]}.in", "out": f"{stems[test]}.out"} for test in batch.tests]}
        for batch in batches
    ]
    config = {"output_limit_length": problem.output_limit} | _checker(draft) | _grader(draft)
    tidied = (Trait.CARRIAGE_RETURN, Trait.OPEN_LINE)
    if draft.inputs_with(*tidied) or draft.answers_with(*tidied):
        config["binary_data"] = True
    draft.add_yaml(f"{code}/init.yml", config | {"test_cases": cases})
    for test, stem in stems.items():
        draft.add_test(test, f"{code}/{stem}.in", f"{code}/{stem}.out")
    draft.omit_solutions()
    draft.omit_validators()


def _batches(draft: Draft) -> list[TestGroup]:
    """Failing a batch without points skips all that follow, so such batches come last: the samples too."""
    groups = groups_of(draft)
    require_whole_dependencies(groups, draft)
    if all(group.points for group in groups):
        groups = split(nested(groups, draft))
    else:
        groups = sorted(flattened(split(groups), draft), key=lambda group: not group.points)
    return groups + unscored_groups(draft)


def _grader(draft: Draft) -> dict[str, object]:
    """DMOJ compiles one entry as C or as C++, and includes the header ahead of a solution that may include it again."""
    if not draft.problem.grader:
        return {}
    if draft.role == "interactor":
        raise Rejected("DMOJ takes a grader or an interactor, and not both")
    languages = graders.kept_languages(draft, *C_FAMILY)
    sources = [graders.one_source(draft, language) for language in languages]
    entry = sources[0] if len(sources) == 1 else b"#ifndef __cplusplus\n%b#else\n%b#endif\n" % tuple(sources)
    name, header = graders.only_header(draft)
    guard = f"/* {graders.MARK} */\n#ifndef JUDGEPACK_HEADER\n#define JUDGEPACK_HEADER\n".encode()
    draft.add(f"{draft.name}/grader.{languages[0]}", entry)
    draft.add(f"{draft.name}/{name}", guard + header.removeprefix(codecs.BOM_UTF8) + b"\n#endif\n")
    draft.steps.append(f"Allow only {graders.titles(languages)} for this problem.")
    return {"signature_grader": {"entry": f"grader.{languages[0]}", "header": name, "allow_main": True}}


def _checker(draft: Draft) -> dict[str, object]:
    program = ported(draft, "dmoj")
    executor = _EXECUTORS[program.standard or program.language]
    draft.add(f"{draft.name}/{program.main}", program.files[program.main])
    draft.steps.append(f"Check that every judge has the executor {executor}, for {program.main}.")
    # `coci` is the one convention in which partial credit is a fraction of the test. Feedback would show contestants
    # the checker's messages, which quote the answers.
    bridge = {"files": [program.main], "lang": executor, "type": "coci", "feedback": False}
    if draft.role == "interactor":
        return {"interactive": bridge}
    return {"checker": {"name": "bridged", "args": bridge}}
