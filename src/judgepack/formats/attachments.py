"""The files that contestants get besides the statement and its samples, and the statement's links to them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from judgepack.diagnostics import Rejected
from judgepack.finished import Finished, Test
from judgepack.formats.draft import Draft
from judgepack.formats.names import distinct_names
from judgepack.formats.parts import Part, chunks, stored
from judgepack.formats.zipped import zip_parts
from judgepack.workspace.attachments import INPUTS_ARCHIVE

_LINK = re.compile(r"(?<![!\\])\[((?:\\.|[^\]\\\n])*)\]\(<?attachments/([^()\s>]+)>?\)")


def with_links(finished: Finished, prefix: str | None) -> Finished:
    """Links to attachments start with the judge's `prefix`. Where it has none, only their text is left."""
    names = _flat_names(finished.attachments)

    def relinked(link: re.Match[str]) -> str:
        name = names.get(unquote(link[2]))
        return f"[{link[1]}]({prefix}{quote(name)})" if prefix and name else link[1]

    statements = {
        language: replace(each, sections={key: _LINK.sub(relinked, text) for key, text in each.sections.items()})
        for language, each in finished.statements.items()
    }
    return replace(finished, statements=statements)


def add_attachments(draft: Draft, folder: str, plain: bool = False) -> list[str]:
    """Into a folder that holds no others. Call it after all else is there. Returns their paths.

    `plain` is for a judge that allows only ASCII letters, digits and `_.-` in a name.
    """
    paths, names = [], _flat_names(draft.attachments)
    for name, flat in zip(names, distinct_names(names.values()) if plain else names.values(), strict=True):
        paths.append(path := f"{folder}/{flat}")
        if path not in draft.files:
            draft.add(path, draft.attachments[name])
        elif draft.files[path] != draft.attachments[name]:
            raise Rejected(f"the attachment {name} has the name of a sample, an image or a statement", hint="rename it")
    return paths


def put_attachments_beside(draft: Draft, where: str) -> None:
    """For a judge whose archive has no place for them. `where` completes the step."""
    if draft.attachments:
        name = f"{draft.name}-attachments.zip"
        draft.beside[name] = _zipped(draft, draft.attachments)
        draft.steps.append(f"Contestants need {name}, from beside the archive: {where}.")


def rename_inputs(draft: Draft, stems: Mapping[str, Test]) -> None:
    """For a judge with its own names for the outputs of an output-only problem. The inputs are named to match."""
    draft.attachments[INPUTS_ARCHIVE] = _zipped(draft, {f"{stem}.in": test.input for stem, test in stems.items()})


def _flat_names(attachments: Mapping[str, object]) -> dict[str, str]:
    """Without their folders, unless two would then be alike."""
    bare = {name: PurePosixPath(name).name for name in attachments}
    taken = [each.lower() for each in bare.values()]
    return {name: own if taken.count(own.lower()) == 1 else name.replace("/", "-") for name, own in bare.items()}


def _zipped(draft: Draft, files: Mapping[str, Part]) -> Part:
    return stored(chunks(*zip_parts(files, (), draft.engine)), draft.engine)
