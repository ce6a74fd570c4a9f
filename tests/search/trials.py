"""Trials that were never run, for the parts of the search that only weigh them."""

from judgepack.search.goals import Trial
from judgepack.search.sources import Draw


def trial(*goals, data=b"1\n", **fields):
    """Each goal is its kind and its key."""
    made = Trial(Draw(None, data, "made up"), b"", 0.001, **fields)
    for kind, key in goals:
        made.meet(kind, key, f"meets {key}")
    return made
