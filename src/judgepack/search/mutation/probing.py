"""A source with a probe around each site."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from judgepack.search.mutation.sites import Site

Wrapping = Callable[[int, Site, bytes], tuple[bytes, bytes]]


def probed(source: bytes, sites: Mapping[int, Site], wrapping: Wrapping) -> list[tuple[bytes, int | None]]:
    """The new source in pieces, each with the innermost site that it belongs to. Sites nest, outer ones first."""
    events: list[tuple[int, int, int, bytes, int]] = []
    for number, site in sites.items():
        before, after = wrapping(number, site, source)
        events += [(site.start, 1, number, before, site.start), (site.end, 0, -number, after, site.end)]
        if site.operator:
            events.append((site.operator[0], 2, number, b",", site.operator[1]))
    pieces: list[tuple[bytes, int | None]] = []
    open_sites: list[int | None] = [None]
    done = 0
    for position, phase, number, text, resume in sorted(events):
        pieces += [(source[done:position], open_sites[-1]), (text, abs(number))]
        done = resume
        if phase == 1:
            open_sites.append(number)
        elif phase == 0:
            open_sites.pop()
    return [piece for piece in (*pieces, (source[done:], None)) if piece[0]]
