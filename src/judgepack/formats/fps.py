"""FreeProblemSet XML, as HUSTOJ imports it: one document with every test inside."""

from __future__ import annotations

import base64
import hashlib
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from judgepack.diagnostics import Rejected
from judgepack.finished import Blob, Test
from judgepack.formats import prose
from judgepack.formats.attachments import put_attachments_beside
from judgepack.formats.checkers import ported, require_same_rulings
from judgepack.formats.draft import Draft, answer_of
from judgepack.formats.names import padded
from judgepack.formats.pages import for_hustoj, html_fields
from judgepack.formats.parts import Part, chunks, stored
from judgepack.formats.scoring import (
    flattened,
    groups_of,
    out_of_100,
    require_no_partial_credit,
    split,
    unscored,
    whole_points,
    whole_points_per_test,
)
from judgepack.formats.traits import Trait, traits_of
from judgepack.statements.images import data_address

_LONGEST_TITLE, _LONGEST_SOURCE, _LARGEST_SAMPLE = 128, 100, 65_535
# Past 300 s, with the 2 s that slower languages get, the judge allows 1 s.
_MOST_SECONDS, _MOST_MEBIBYTES = 298, 2048
_NOT_XML = re.compile("[\0-\10\13\14\16-\37\ufffe\uffff]")
_IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".svg", ".bmp")
# The importer makes the sample one more test, worth 10. As shipped, the time limit covers all tests together. Outside
# OI mode there are no scores, and writing to stderr is a crash.
_SETTINGS = ("rm -f sample.in sample.out", r"printf 'OJ_TIME_LIMIT_TO_TOTAL=0\nOJ_OI_MODE=1\n' >judge.conf")
_END, _SPLIT_END = b"]]>", b"]]]]><![CDATA[>"


def pack(drafts: Sequence[Draft]) -> list[Part]:
    # QDUOJ reads no version later than 1.2.
    head = b'<?xml version="1.0" encoding="UTF-8"?>\n<fps version="1.2">\n'
    return [head, *(part for draft in drafts for part in (b"<item>\n", *draft.text, b"</item>\n")), b"</fps>\n"]


def describe(draft: Draft) -> None:
    require_no_partial_credit(draft)
    if draft.role == "interactor" and draft.problem.subtasks:
        raise Rejected("after a solution's crash or time-out, HUSTOJ gives the interactor's verdict to the next test")
    draft.require_limits_within(_MOST_SECONDS, _MOST_MEBIBYTES)
    if found := draft.inputs_with(Trait.BINARY) or draft.answers_with(Trait.BINARY):
        raise Rejected(f"{found}, which XML cannot hold")
    draft.require_unaltered(Trait.CARRIAGE_RETURN)
    require_same_rulings(draft, lambda answer: re.sub(rb"\r\n?", b"\n", answer), Trait.CARRIAGE_RETURN)
    draft.steps.append("Upload the file under Admin, Import Problem. Problems arrive hidden.")
    _add_statement(draft)
    put_attachments_beside(draft, "upload it with the statement's editor, which links it")
    for name, test in _named_tests(draft):
        _add(draft, "test_input", test.input, f' name="{name}"')
        _add(draft, "test_output", answer_of(test), f' name="{name}"')
    commands = [*_add_named_files(draft), *_SETTINGS, _add_checker(draft)]
    draft.steps.append(f"In the problem's data folder run `{' && '.join(commands)}`. Until then every solution fails.")
    # Hydro publishes the solutions in such a file.
    draft.omit_solutions()
    draft.omit_validators()


def _add_statement(draft: Draft) -> None:
    problem, statement = draft.problem, prose.only_statement(draft)
    if len(statement.title) > _LONGEST_TITLE:
        raise Rejected(f"the title is longer than {_LONGEST_TITLE} characters")
    _add(draft, "title", statement.title)
    draft.text.append(f'<time_limit unit="ms">{draft.milliseconds}</time_limit>\n'.encode())
    draft.text.append(f'<memory_limit unit="mb">{draft.mebibytes}</memory_limit>\n'.encode())
    # HUSTOJ shows one sample, as input and output. The others go into the hint.
    shown = [] if problem.subtasks else [test for test in draft.shown_samples[:1] if _fits_form(draft, test)]
    urls = {name: _image_url(name, path) for name, path in statement.images.items()}
    *fields, hint = map(for_hustoj, html_fields(draft, statement, urls, len(shown)))
    for tag, html in zip(("description", "input", "output"), fields, strict=True):
        _add(draft, tag, html)
    for test in shown:
        _add(draft, "sample_input", test.input)
        _add(draft, "sample_output", answer_of(test))
    _add(draft, "hint", hint)
    _add(draft, "source", problem.source[:_LONGEST_SOURCE])
    if len(problem.source) > _LONGEST_SOURCE:
        draft.omitted.append(f"all but the first {_LONGEST_SOURCE} characters of `source`")
    for name, url in urls.items():
        if not url.startswith("data:"):
            data = base64.b64encode(statement.images[name].read_bytes()).decode()
            draft.text.append(f"<img><src>{url}</src><base64>{data}</base64></img>\n".encode())


def _fits_form(draft: Draft, sample: Test) -> bool:
    """The page escapes no `&` in a sample, and leaves out a half that is one empty line."""
    if sample.transcript:
        return False
    return all(
        1 < blob.size <= _LARGEST_SAMPLE
        and b"&" not in blob.path.read_bytes()
        and Trait.BINARY not in traits_of(blob, draft.engine)
        for blob in (sample.input, answer_of(sample))
    )


def _image_url(name: str, path: Path) -> str:
    """The importer replaces this text wherever it occurs, and stops at a kind of image that it does not know."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in _IMAGE_SUFFIXES:
        return data_address(name, path)
    return f"image-{hashlib.sha256(name.encode() + path.read_bytes()).hexdigest()[:16]}{suffix}"


def _named_tests(draft: Draft) -> Iterator[tuple[str, Test]]:
    """Tests run in name order. Neighbours that agree up to the first dot pass or fail together; `[N]` is a weight."""
    groups = out_of_100(groups_of(draft), draft)
    for group in groups:
        whole_points_per_test(group)
    weighed = [(one.tests, whole_points(one)) for one in flattened(split(groups), draft)]
    if draft.numbered:
        for number, (tests, points) in enumerate(weighed, 1):
            yield f"{padded(number, len(weighed))}[{points}]", tests[0]
        return
    if draft.problem.subtasks:
        weighed.insert(0, (unscored(draft), 0))
    for index, (tests, points) in enumerate(weighed):
        for place, test in enumerate(tests, 1):
            yield f"g{padded(index, len(weighed))}.{padded(place, len(tests))}[{points if place == 1 else 0}]", test


def _add_named_files(draft: Draft) -> list[str]:
    """The commands that make HUSTOJ use them. Its importer ignores the elements, which are for other readers."""
    commands = []
    for side, name in (("input", draft.problem.input_file), ("output", draft.problem.output_file)):
        if name:
            _add(draft, f"{side}_name", name)
            commands.append(f"echo {shlex.quote(name)} >{side}.name")
    return commands


def _add_checker(draft: Draft) -> str:
    """Returns the command that compiles it."""
    program = ported(draft, "hustoj")
    tag = {"checker": "spj", "interactor": "interactor"}[draft.role]
    _add(draft, tag, program.files[program.main].decode(errors="replace"), ' language="C++"')
    draft.remark("note", f"only HUSTOJ runs this file's {tag}; for Hydro and QDUOJ, export their own formats")
    if draft.role == "interactor":
        draft.remark("note", "HUSTOJ never closes a solution's input, so a solution must not wait for its end")
    return f"g++ -O2 -std={program.standard} -static -o {tag} {tag}.cc"


def _add(draft: Draft, tag: str, content: str | Blob, attributes: str = "") -> None:
    """One element, whose text a parser reads back exactly."""
    text: Part
    if isinstance(content, str):
        text = _NOT_XML.sub("\ufffd", content).encode().replace(_END, _SPLIT_END)
    elif Trait.CDATA_END in traits_of(content, draft.engine):
        text = draft.engine.store.memo(["cdata", content.digest], lambda: stored(_escaped(content), draft.engine))
    else:
        text = content
    draft.text += [f"<{tag}{attributes}><![CDATA[".encode(), text, f"]]></{tag}>\n".encode()]


def _escaped(blob: Blob) -> Iterator[bytes]:
    before = b""
    for chunk in chunks(blob):
        # The replacement starts like what it replaces, so the two bytes already written stay valid.
        yield (before + chunk).replace(_END, _SPLIT_END)[len(before) :]
        before = chunk[-2:]
