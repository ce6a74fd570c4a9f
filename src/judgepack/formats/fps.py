"""FreeProblemSet XML, as HUSTOJ imports it: one document with every test inside."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from judgepack.diagnostics import Rejected
from judgepack.finished import Blob, Test
from judgepack.formats import prose
from judgepack.formats.checkers import unless_default
from judgepack.formats.draft import Draft, answer_of
from judgepack.formats.names import padded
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

_LONGEST_TITLE = 128
_NOT_XML = re.compile("[\0-\10\13\14\16-\37\ufffe\uffff]")
_IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".svg", ".bmp")
_END, _SPLIT_END = b"]]>", b"]]]]><![CDATA[>"


def pack(drafts: Sequence[Draft]) -> list[Part]:
    # QDUOJ reads no version later than 1.2.
    head = b'<?xml version="1.0" encoding="UTF-8"?>\n<fps version="1.2">\n'
    return [head, *(part for draft in drafts for part in (b"<item>\n", *draft.text, b"</item>\n")), b"</fps>\n"]


def describe(draft: Draft) -> None:
    draft.require_standard_streams()
    require_no_partial_credit(draft)
    if found := draft.inputs_with(Trait.BINARY) or draft.answers_with(Trait.BINARY):
        raise Rejected(f"{found}, which XML cannot hold")
    draft.require_unaltered(Trait.CARRIAGE_RETURN)
    draft.steps.append("Upload the file under Admin, Import Problem. Problems arrive hidden.")
    draft.steps.append("Set OJ_TIME_LIMIT_TO_TOTAL=0 in judge.conf: as shipped, the limit covers all tests together.")
    _add_statement(draft)
    for name, test in _named_tests(draft):
        _add(draft, "test_input", test.input, f' name="{name}"')
        _add(draft, "test_output", answer_of(test), f' name="{name}"')
    _add_checker(draft)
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
    # HUSTOJ shows one sample, as input and output, and gives it points. The others go into the hint.
    shown = [] if problem.subtasks or problem.interactor else draft.samples[:1]
    urls = {name: _image_url(name, path) for name, path in statement.images.items()}
    *fields, hint = prose.html_fields(draft, statement, urls, len(shown))
    for tag, html in zip(("description", "input", "output"), fields, strict=True):
        _add(draft, tag, html)
    for test in shown:
        _add(draft, "sample_input", test.input)
        _add(draft, "sample_output", answer_of(test))
    _add(draft, "hint", hint)
    _add(draft, "source", problem.source[:200])
    for name, url in urls.items():
        if not url.startswith("data:"):
            data = base64.b64encode(statement.images[name].read_bytes()).decode()
            draft.text.append(f"<img><src>{url}</src><base64>{data}</base64></img>\n".encode())


def _image_url(name: str, path: Path) -> str:
    """The importer replaces this text wherever it occurs, and stops at a kind of image that it does not know."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in _IMAGE_SUFFIXES:
        return data_address(name, path)
    return f"image-{hashlib.sha256(name.encode() + path.read_bytes()).hexdigest()[:16]}{suffix}"


def _named_tests(draft: Draft) -> Iterator[tuple[str, Test]]:
    """Tests run in name order. Neighbours that agree up to the first dot pass or fail together; `[N]` is a weight."""
    finished = draft.finished
    if not finished.problem.subtasks:
        yield from ((padded(index, len(finished.tests)), test) for index, test in enumerate(finished.tests, 1))
        draft.remark("note", "HUSTOJ also shows the share of tests passed, which an OI contest counts as a score")
        return
    groups = out_of_100(groups_of(draft), draft)
    for group in groups:
        whole_points_per_test(group)
    weighed = [(unscored(draft), 0), *((one.tests, whole_points(one)) for one in flattened(split(groups), draft))]
    for index, (tests, points) in enumerate(weighed):
        for place, test in enumerate(tests, 1):
            yield f"g{padded(index, len(weighed))}.{padded(place, len(tests))}[{points if place == 1 else 0}]", test
    draft.steps.append("Keep OJ_OI_MODE=1 in judge.conf. Only HUSTOJ reads the subtasks in this file.")


def _add_checker(draft: Draft) -> None:
    program = unless_default(draft, "hustoj", "extra spaces and empty lines before the end of the output")
    if program is None:
        return
    tag = "interactor" if draft.problem.interactor else "spj"
    _add(draft, tag, program.files[program.main].decode(errors="replace"), ' language="C++"')
    command = f"g++ -O2 -static -o {tag} {tag}.cc"
    draft.steps.append(f"In the problem's data folder run `{command}`: until then every solution fails.")
    draft.remark("note", f"only HUSTOJ runs this file's {tag}; for Hydro and QDUOJ, export their own formats")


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
