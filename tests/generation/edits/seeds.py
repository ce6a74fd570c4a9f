"""A small legal input for each practice format. `/` ends a line."""

from survey.fixtures import FIXTURES

_TEXTS = [
    "5 7",
    "6 4 2/WZZWZW",
    "9 4/1/3/4/8",
    "5/2 0 3 1",
    "3/1.0 12.0/0.7 5.2/0.9 10.7",
    "4 3/5 2/10/10/10/10/4 -1/4 -1/4 1",
    "4/hoose/hose/nose/house",
    "7 9/1 2 1 R/2 3 1 O/3 4 1 Y/4 5 1 G/5 6 1 B/6 7 1 I/1 7 1 V/2 5 40 R/3 7 9 B",
    "3/2 2 0/1 3 1/3 1 2/3 0 0",
    "2 2/0/2 Shoresy Jonesy/4/Shoresy/Jonesy/Reilly/Sanguinet",
    "....../.#..../####../.#..../....../......",
    "4 8/-8 1 1/-1 10 2/0 3 4/7 1 8",
    "4 3",
    "7 3/2 5 7/1 2/3 1/4 2/2 5/6 3/7 6",
    "3 4 2/S..#/.#../...G",
    "6 3/3 1 2 3/2 4 2/4 6 5 1 3",
    "3 2 20/2 4/9 15",
    "5 3/9 3 1 2 7/5 1 3",
    "7/0 5/1 7/4 1/2/1 9/3/4 0",
    "2/4 4 1 1 2/3/1 2/2 3/3 4/4 1/5 5 2 5 1/2 4/1 2/1 3/3 4/5 3/2 4",
    "2/4 3/1 1 3/1 2 3 1 7/2 4/1 1 4 0 500/2 1/1/2 2",
    "2/2/Hello, world!/Q/3/99 bottles/H+/a b",
    "3/0 0 0/4/1 0 4 2/1/1",
    "2 2/.m/H./3 4/HH.m/..../m.../0 0",
    "143 10/667 20/2573 30/0 0",
]

SEEDS = {name: (text.replace("/", "\n") + "\n").encode() for name, text in zip(FIXTURES, _TEXTS, strict=True)}
