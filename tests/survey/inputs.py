"""For each fixture, legal inputs and near misses. `|` ends a line, and a near miss maps to words of its refusal."""

from dataclasses import dataclass


def as_bytes(text):
    return text.replace("|", "\n").encode() + b"\n"


@dataclass(frozen=True)
class Inputs:
    legal: list[str]
    near_misses: dict[str, str]


RAINBOW = "7 7|1 2 5 R|2 3 5 O|3 4 5 Y|4 5 5 G|5 6 5 B|6 7 5 I|1 7 16807 V"
CROSS = ".#....|####..|.#....|......|......|......"

INPUTS = {
    "01-plowking": Inputs(
        ["2 1", "1000000 499999500000"],
        {"4 2": "m = 2 breaks", "1000000 499999500001": "m = 499999500001 breaks", "1 0": "n = 1 breaks"},
    ),
    "02-tiredterry": Inputs(
        ["2 1 1|WZ", "5 5 5|WZZWZ"],
        {"3 1 2|WZW": "d = 2 breaks", "3 2 1|WZ": "len(s) == n", "3 2 1|WzW": "matches"},
    ),
    "03-neighborhoodwatch": Inputs(
        ["5 0", "5 3|1|4|5"],
        {"5 2|4|4": "h[2] = 4 is not greater than h[1] = 4", "5 1|6": "h[1] = 6", "5 0|": "blank line"},
    ),
    "04-lostlineup": Inputs(
        ["1|", "4|1 2 0"],
        {"1": "expected an empty line", "4|1 1 0": "d[2] = 1 repeats d[1] = 1", "4|1 2 3": "d[3] = 3"},
    ),
    "05-qaly": Inputs(
        ["2|1.0 100.0|0.1 0.1"],
        {"1|1.1 5.0": "q[1] = 1.1", "1|0.0 5.0": "0 < q", "1|1 5.0": "decimals(q)", "1|0.5 5.00": "decimals(y)"},
    ),
    "06-drivinglanes": Inputs(
        ["1 1|1 1|7", "2 3|5 2|10|10|4 -1"],
        {"2 3|5 2|10|10|3 -1": "s + c * m > 0", "2 3|5 2|10|10": "the file ends"},
    ),
    "07-typo": Inputs(
        ["3|hoose|hose|nose", "2|a|" + "b" * 999_999],
        {"2|hose|hose": "repeats", "2|aa|" + "b" * 999_999: "sum(len(w)) = 1000001", "1|Hose": "matches"},
    ),
    "08-rainbowroadrace": Inputs(
        [RAINBOW],
        {
            RAINBOW.replace("V", "R"): 'x = "V"',
            RAINBOW.replace("1 7", "1 2"): "repeats",
            RAINBOW.replace("1 7", "7 1"): "u < v",
            RAINBOW.replace("3 4", "1 3").replace("1 7", "4 7"): "no path leads from vertex 1 to vertex 4",
        },
    ),
    "09-colortubes": Inputs(
        ["1|1 1 1|0 0 0", "2|1 2 0|2 1 0|1 2 0"],
        {"1|1 1 0|0 0 0": "x = 1", "1|1 0 1|1 0 0": "c[1][3] = 1", "2|1 1 1|1 2 2|0 0 0": "= 4 breaks"},
    ),
    "10-fantasydraft": Inputs(
        ["2 1|0|2 Bo Al|2|Al|Bo"],
        {"1 1|1 Cy|1|Al": "Cy, who is no player", "1 1|2 Al Al|1|Al": "repeats", "2 1|0|0|1|Al": "n * k <= p"},
    ),
    "11-foldingacube": Inputs(
        [CROSS],
        {
            CROSS.replace("####..", "###..#"): "is cut off",
            CROSS.replace(".#....", "##....", 1).replace("####", "###."): "not (",
            CROSS.replace("####", "###."): "= 5 breaks",
        },
    ),
    "12-trianglecontainment": Inputs(
        ["2 8|1 1 5|-3 2 9"],
        {"2 8|1 1 5|2 2 9": "(0, 0)", "2 8|7 1 5|6 2 9": "(8, 0)", "2 8|1 1 5|1 1 9": "repeats"},
    ),
    "13-gwensgift": Inputs(
        ["4 6", "1000 1000000000000000000"],
        {"4 7": "enough_solutions.py", "1000 1000000000000000001": "k <= 10^18"},
    ),
    "14-ekorren": Inputs(
        ["1 1|1", "4 2|4 2|1 2|1 3|4 3"],
        {"4 1|1|1 2|2 3|3 1": "(a[3] = 3, b[3] = 1) closes a cycle", "2 2|1 1|1 2": "distinct(nut)"},
    ),
    "15-minigolf": Inputs(
        ["1 2 1|SG", "2 3 3|S#G|..."],
        {"2 3 1|S#G|.#.": "cannot be reached", "1 3 1|SGG": '"G") = 2', "1001 1000 1": "n * m", "1 3 1|SxG": "g[1][2]"},
    ),
    "16-bybana": Inputs(
        ["3 2|3 1 2 3|2 3 1"],
        {"3 1|3 1 2 1": "s[1][3] = 1 repeats", "3 1|3 1 2": "s[1][3], but the line ends", "3 1|1 1": "k[1] = 1"},
    ),
    "17-socialdistansering": Inputs(
        ["2 0 2", "3 2 1000000000000|5 999999999998|1 3"],
        {"2 2 20|1 5|5 6": "shares a point", "3 1 10|1 8": "sum(r - l + 1) = 8"},
    ),
    "18-minplusconvolution": Inputs(
        ["1 1|0|0", "4 2|3 1 0 3|9 1"],
        {"4 1|3 1 2 2|9": "a[3] = 2 breaks", "1 2|0|1 -1": "b[1] = -1"},
    ),
    "19-deque": Inputs(
        ["5|0 7|1 8|4 1|2|3"],
        {"1|2": "empty deque", "2|0 1|4 1": "past the end", "1|5": "found `5`", "2|0 1|2 1": "end of the line"},
    ),
    "20-rescueteam": Inputs(
        ["2|3 2 1 1 2|3|1 2|2 3|4 3 2 4 1|2 3|1 2|2 3|3 4"],
        {"1|3 2 1 1 2|2|1 2|2 3": "r != e", "1|3 2 1 1 1": "s != e", "1|3 3 1 1 2|3|1 2|2 3|3 3": "is a loop"},
    ),
    "21-treequeries": Inputs(
        ["2|1 1||2 1|3 2|1 2|1 3 2 0 500|2 2"],
        {"1|3 1|1 3|2 1": "p[2] = 3", "1|2 1|1|1 1 2 2 5": "y < x", "1|2 1|1|2 3": "a[1] = 3"},
    ),
    "22-plus9qh": Inputs(
        ["1|2|H+ 9  Q|+"],
        {"1|1|H ": "matches", "1|1| H": "matches", "1|1|": "matches", "1|1|" + "H" * 101: "len(s) <= 100"},
    ),
    "23-ascending": Inputs(
        ["3|0 0 2|1|1", "|".join(["101|" + " ".join("0" * 101)] * 20)],
        {
            "1|1|3|2 0 2": "in case 2: p[3] = 2 repeats p[1] = 2",
            "|".join(["101|" + " ".join("0" * 101)] * 21): "count(n > 100) = 21",
            "|".join(["1|1"] * 301): "cases = 301",
        },
    ),
    "24-goinghome": Inputs(
        ["2 2|.m|H.|2 3|HHm|m..|0 0"],
        {"2 2|.m|HH|0 0": "breaks `count", "2 2|.m|H.": "the closing line", "0 0": "cases = 0"},
    ),
    "25-cryptographer": Inputs(
        [f"143 10|{(2**127 - 1) * (2**89 - 1)} 1000000|0 0"],
        {"143 10|30 5|0 0": "in case 2", f"{10**100 + 1} 5|0 0": "k <= 10^100"},
    ),
}
