"""A source with a probe around each site."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from judgepack.search.mutation.sites import Site, Wrapping

_CLOSE, _INNER, _OPEN = range(3)
"""The order of what is put in at one position."""


def probed(
    source: bytes, sites: Mapping[int, Site], wrapping: Callable[[int, Site, bytes], Wrapping]
) -> list[tuple[bytes, int | None]]:
    """The new source in pieces, each with the innermost site that it belongs to. Sites nest, outer ones first."""
    events: list[tuple[int, int, int, bytes, int]] = []
    for number, site in sites.items():
        before, after, inner = wrapping(number, site, source)
        events += [(site.start, _OPEN, number, before, site.start), (site.end, _CLOSE, -number, after, site.end)]
        if site.inner:
            events.append((site.inner[0], _INNER, number, inner, site.inner[1]))
    pieces: list[tuple[bytes, int | None]] = []
    open_sites: list[int | None] = [None]
    done = 0
    for position, phase, number, text, resume in sorted(events):
        pieces += [(source[done:position], open_sites[-1]), (text, abs(number))]
        done = resume
        if phase == _OPEN:
            open_sites.append(number)
        elif phase == _CLOSE:
            open_sites.pop()
    return [piece for piece in (*pieces, (source[done:], None)) if piece[0]]
