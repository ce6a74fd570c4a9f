"""The files that a package hands to contestants."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from judgepack.diagnostics import excerpt
from judgepack.formats.draft import listed
from judgepack.formats.readers.package import Case, Package
from judgepack.formats.readers.tree import File, Tree
from judgepack.workspace.attachments import INPUTS_ARCHIVE

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".bmp", ".webp")
_HYDRO_LINK = re.compile(r"(?<!!)(\[[^\[\]\n]*\])\(file://([^()?\s]+)[^()]*\)")


def add_attachments(package: Package, folder: Tree) -> None:
    """Call it last. What is already a sample, a statement or its image is no attachment, and no secret becomes one."""
    samples = _digests(case for case in package.cases if case.sample)
    secrets = _digests(case for case in package.cases if not case.sample)
    secrets |= {hashlib.sha256(text).hexdigest() for text in package.solutions.values() if text}
    withheld = []
    for name, file in folder.files.items():
        if file.fault or file.used or _belongs_to_statement(package, file):
            continue
        file.used = True
        if _is_made_here(package, file) or file.digest in samples:
            continue
        if file.digest in secrets and not (package.keys.get("output_only") and _is_input(package, file)):
            withheld.append(excerpt(name))
        elif file.digest not in secrets:
            package.attachments[name] = file
            _share_with_grader(package, name, file)
    if withheld:
        package.warn(f"not handed out here, since each equals a secret test or a solution: {listed(withheld)}")
    for prose in package.statements.values():
        prose.parts = [(markup, _relinked(package, text)) for markup, text in prose.parts]


def _digests(cases: Iterable[Case]) -> set[str]:
    return {file.digest for case in cases for file in case.files.values() if file.size}


def _is_input(package: Package, file: File) -> bool:
    return any(isinstance(case.input, File) and case.input.digest == file.digest for case in package.cases)


def _is_made_here(package: Package, file: File) -> bool:
    return file.name == INPUTS_ARCHIVE and bool(package.keys.get("output_only"))


def _belongs_to_statement(package: Package, file: File) -> bool:
    documents = [*package.statements.values(), *package.editorials.values()]
    is_shown = any(file.name in unquote(text) for prose in documents for _, text in prose.parts)
    return any(prose.pdf is file for prose in documents) or (file.suffix.lower() in _IMAGES and is_shown)


def _share_with_grader(package: Package, name: str, file: File) -> None:
    """Where the jury's grader is the very one that contestants get, it is kept once, among the attachments."""
    own, listing = f"graders/{file.name}", package.keys.get("grader")
    if isinstance(listing, list) and own in listing and hashlib.sha256(package.files[own]).hexdigest() == file.digest:
        listing[listing.index(own)] = f"attachments/{name}"
        del package.files[own]


def _relinked(package: Package, text: str) -> str:
    def link(found: re.Match[str]) -> str:
        name = unquote(found[2])
        return f"{found[1]}(attachments/{quote(name)})" if name in package.attachments else found[0]

    return _HYDRO_LINK.sub(link, text)
