"""The functions and classes of a source that nothing in use names, such as most of a pasted library."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

_FUNCTIONS = {"function_definition", "method_declaration"}
_CLASSES = {
    *("class_definition", "class_declaration", "interface_declaration", "enum_declaration", "record_declaration"),
    *("class_specifier", "struct_specifier"),
}
_CALLED_UNNAMED = re.compile(
    rb"main|__\w+__|operator|begin|end|run|compare|compareTo|equals|hashCode|toString|iterator|hasNext|next"
)
"""The language or its library calls these."""
_WORD = re.compile(rb"\w+")


def unused_spans(root: Node, source: bytes, callers: bytes) -> list[tuple[int, int]]:
    """By names alone, so one of several overloads keeps them all. `callers` is the program's other code."""
    named = set(_WORD.findall(callers))
    unnamed: defaultdict[bytes, list[Node]] = defaultdict(list)
    pending = [root]
    while pending:
        node = pending.pop()
        if (name := _defined_name(node, source)) and name not in named:
            unnamed[name].append(node)
            continue
        pending += node.named_children
        for word in _words_in(node, source):
            named.add(word)
            pending += unnamed.pop(word, [])
    return [(node.start_byte, node.end_byte) for nodes in unnamed.values() for node in nodes]


def _defined_name(node: Node, source: bytes) -> bytes | None:
    """None for anything that may run without being named."""
    if node.type not in _FUNCTIONS and node.type not in _CLASSES:
        return None
    head = node.child_by_field_name("name") or node.child_by_field_name("declarator")
    if not head or (node.type in _CLASSES and _is_used_at_once(node, source)):
        return None
    name = source[head.start_byte : head.end_byte].partition(b"(")[0].partition(b"<")[0]
    name = name.rpartition(b"::")[2].strip(b"*& \n")
    return name if _WORD.fullmatch(name) and not _CALLED_UNNAMED.fullmatch(name) else None


def _is_used_at_once(definition: Node, source: bytes) -> bool:
    """As in `struct Tree { ... } tree;`, and as Java's class with `main` is."""
    has_variable = definition.parent is not None and definition.parent.child_by_field_name("declarator") is not None
    return has_variable or b"void main" in source[definition.start_byte : definition.end_byte]


def _words_in(node: Node, source: bytes) -> Iterator[bytes]:
    """Of a name, or of a macro's body."""
    if ("identifier" in node.type and not node.named_children) or node.type == "preproc_arg":
        yield from _WORD.findall(source[node.start_byte : node.end_byte])
