"""A package's statements and editorials as judgepack's Markdown, with their images beside them."""

from __future__ import annotations

import base64
import posixpath
import re
import tempfile
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from judgepack.diagnostics import SpecError, excerpt
from judgepack.formats.draft import listed
from judgepack.formats.names import free_name
from judgepack.formats.readers.package import Package, Prose
from judgepack.formats.readers.tex import from_polygon, tex_to_markdown, without_comments
from judgepack.formats.readers.tree import File
from judgepack.statements.convert import from_html
from judgepack.statements.hidden import without_hidden
from judgepack.statements.images import MAX_IMAGE_SIZE
from judgepack.statements.markup import code_block, paragraphs, regions
from judgepack.statements.typesetting import as_png
from judgepack.statements.wording import Wording
from judgepack.workspace.attachments import INPUTS_ARCHIVE
from judgepack.workspace.model import Workspace

_IMAGE = re.compile(
    r"(?P<open>!\[(?:[^\]\\\n]|\\.){0,500}\]\() *"
    r"(?P<target><[^<>\n]+>|data:[^()\s]+|(?:[^()\n\"]|\([^()\n]{0,40}\)){1,1000}?)(?: +[\"'=][^()\n]{0,200})? *\)"
    r"(?P<size>\{\w+=[^{}\n]*\})?"
    r"|(?P<tag><img\s[^<>]{0,500}?src=)(?P<quoted>\"[^\"]*\"|'[^']*')(?P<rest>[^<>]*>)"
)
_ENDINGS = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp")
_MARKS = {"inline": "$", "display": "$$"}


def language_of(text: str) -> str:
    """For formats that do not say. Their sites are Chinese, or else most likely English."""
    return "zh" if re.search("[\u4e00-\u9fff]", text) else "en"


def add_documents(package: Package, workspace: Workspace) -> None:
    """Writes statement.LANG and editorial.LANG into `package.files`."""
    for kind, documents in (("statement", package.statements), ("editorial", package.editorials)):
        for language, prose in documents.items():
            if prose.pdf and prose.pdf.fault:
                prose.pdf = None
            if prose.parts:
                _add_markdown(package, prose, f"{kind}.{language}", Wording(workspace, language))
            else:
                fall_back(package, prose, f"{kind}.{language}")
    if not package.statements:
        package.warn("the package has no statement", package.place, "write one in statement.en.md")


def fall_back(package: Package, prose: Prose, stem: str, reason: str = "") -> None:
    """The PDF or, failing that, the source as it was typed."""
    package.files.pop(f"{stem}.md", None)
    if prose.pdf:
        package.files[f"{stem}.pdf"] = prose.pdf.take()
    else:
        shown = (
            without_comments(text) if markup in ("tex", "polygon") else without_hidden(text, "")[0]
            for markup, text in prose.parts
        )
        package.files[f"{stem}.md"] = (code_block(paragraphs(*shown)) + "\n").encode()
    if reason:
        instead = "its PDF is used" if prose.pdf else f"{stem}.md shows its source"
        package.warn(f"this cannot be converted, so {instead}: {reason}", prose.place)


def _add_markdown(package: Package, prose: Prose, stem: str, say: Wording) -> None:
    lost: list[str] = []
    try:
        pieces = [_markdown(markup, text, prose, say, lost) for markup, text in prose.parts]
    except SpecError as error:
        fall_back(package, prose, stem, error.diagnostic.message)
        return
    # A field that opens with a heading of its own needs no other.
    followed = zip(prose.parts, pieces, [*pieces[1:], ""], strict=True)
    text = paragraphs(*(piece for (markup, _), piece, then in followed if markup != "heading" or then[:3] != "## "))
    text = _as_text(_IMAGE.sub(lambda image: _with_image(package, prose, image, lost), text))
    if "\ufffd" in text:
        lost.append("the characters that are not UTF-8")
    if stem.startswith("statement"):
        text = paragraphs(_said_already(package, text), text)
    package.files[f"{stem}.md"] = (text + "\n").encode()
    if prose.pdf:
        prose.pdf.used = True
    if lost and prose.pdf:
        package.files[f"{stem}.pdf"] = prose.pdf.read()
    if lost:
        hint = f"delete it to use {stem}.pdf" if prose.pdf else ""
        package.warn(f"{stem}.md lacks {listed(list(dict.fromkeys(lost)))}", prose.place, hint)


def _said_already(package: Package, text: str) -> str:
    """Drops the sentences that judgepack would add, where the statement has its own."""
    is_loose = str(package.keys.get("checker")).startswith(("float ", "caseless", "yesno", "unordered "))
    is_said = {
        "flushing": "interactor" in package.keys,
        "checking": is_loose and "interactor" not in package.keys,
        "running": "passes" in package.keys or INPUTS_ARCHIVE in text,
        "attachments": bool(package.attachments) and all(name in text for name in package.attachments),
    }
    return "\n".join(f'{{{{ drop("{part}") }}}}' for part, said in is_said.items() if said)


def _markdown(markup: str, text: str, prose: Prose, say: Wording, lost: list[str]) -> str:
    if markup == "heading":
        return "" if text == "story" else f"## {say.heading(text)}"
    if markup == "markdown":
        return text
    if markup == "html":
        return from_html(_with_plain_formulas(text))
    converted, lacking = tex_to_markdown(from_polygon(text) if markup == "polygon" else text, prose.folders)
    lost += lacking
    return converted


def _with_plain_formulas(page: str) -> str:
    """Codeforces and Polygon put three dollars around a formula, and six around a displayed one."""

    def converted(text: str, before: str = "", after: str = "") -> str:
        text = re.sub(r"\${6}([^$]+)\${6}", lambda formula: rf"{before}\[{formula[1]}\]{after}", text)
        return re.sub(r"\${3}([^$]+)\${3}", lambda formula: rf"{before}\({formula[1]}\){after}", text)

    # A block of code stays as typed. A span of code is closed around a formula, which Markdown cannot put in one.
    pieces = re.split(r"(<pre\b.*?</pre>|<code>[^<]*</code>)", page, flags=re.DOTALL)
    for at, piece in enumerate(pieces):
        if at % 2 == 0:
            pieces[at] = converted(piece)
        elif piece.startswith("<code>") and "$$$" in piece:
            pieces[at] = (
                converted(piece, "</code>", "<code>").replace(" </code>", "</code> ").replace("<code></code>", "")
            )
    return "".join(pieces)


def _as_text(markdown: str) -> str:
    """Nothing in it is left that a template would act on."""
    pieces = []
    for kind, text in regions(markdown):
        if kind == "prose":
            text = re.sub(r"(?<=\{)[{%#]", r"\\\g<0>", text)
        elif kind in _MARKS:
            text = _MARKS[kind] + re.sub(r"\{(?=%|\{[^{}\\\n]*[.\[])", "{ ", text) + _MARKS[kind]
        pieces.append(text)
    return "".join(pieces)


def _with_image(package: Package, prose: Prose, image: re.Match[str], lost: list[str]) -> str:
    target = (image["target"] or image["quoted"]).strip("<>\"'")
    file = _image_file(prose, target)
    if file is None and re.match("(?:https?:)?//", target):
        return image[0]
    data = _picture(file) if file and not file.fault and file.size <= MAX_IMAGE_SIZE else b""
    if file is None or not data:
        lost.append(f"the image `{excerpt(target, 60)}`")
        return ""
    file.used = True
    name = next((name for name, known in package.files.items() if known == data), None)
    name = name or free_name(_image_name(file), package.files)
    package.files[name] = data
    return f"{image['open']}{name}){image['size'] or ''}" if image["open"] else f'{image["tag"]}"{name}"{image["rest"]}'


def _image_name(file: File) -> str:
    """The ending only has to be one of an image: statements go by the content."""
    ending = file.suffix.lower()
    return PurePosixPath(file.name).stem[:60] + (ending if ending in _ENDINGS else ".png")


def _image_file(prose: Prose, target: str) -> File | None:
    if inline := re.match(r"data:[^,]*;base64,", target):
        try:
            return File.holding("image", base64.b64decode(unquote(target[inline.end() :])))
        except ValueError:
            return None
    plain = posixpath.normpath(unquote(target.removeprefix("file://").partition("?")[0]))
    names = [target, unquote(target), *(plain + ending for ending in ("", *_ENDINGS, ".pdf"))]
    return next(filter(None, (folder.file(*names) for folder in prose.folders)), None)


def _picture(file: File) -> bytes:
    """A figure that is a PDF becomes a PNG. Nothing, for a kind that statements cannot show."""
    data = file.read()
    if not data.startswith(b"%PDF"):
        return data if file.suffix.lower() in ("", *_ENDINGS) else b""
    with tempfile.TemporaryDirectory(prefix="judgepack-") as folder:
        (figure := Path(folder, "figure.pdf")).write_bytes(data)
        try:
            return as_png(figure)
        except SpecError:
            return b""
