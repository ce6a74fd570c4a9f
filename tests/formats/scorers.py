"""How each judge turns an archive and the outcome of its tests into a score, after its own source or manual.

Each function takes an Archive and `share`, which gives the credit, 0 to 1, for the bytes of an input.
"""

import json
import re
from itertools import groupby
from statistics import mean
from xml.etree import ElementTree

import yaml


def icpc(archive, share):
    total = 0
    for name in archive.files:
        if group := re.fullmatch(r"(data/secret/.+/)testdata.yaml", name):
            keys = yaml.safe_load(archive.files[name])
            scores = []
            for each in _shares(archive, group[1], share):
                scores.append(keys["accept_score"] * each)
                if not each and keys["on_reject"] == "break":
                    break
            total += (mean if "avg" in keys["grader_flags"].split() else min)(scores)
    return total


def icpc_2025(archive, share):
    total, passed = 0, {}
    for name in sorted(archive.files):
        if group := re.fullmatch(r"data/(secret/.+)/test_group.yaml", name):
            keys = yaml.safe_load(archive.files[name])
            shares = _shares(archive, f"data/{group[1]}/", share)
            allowed = all(passed[other] for other in keys.get("require_pass", ()))
            if keys["score_aggregation"] == "pass-fail":
                passed[group[1]] = allowed and all(shares)
            earned = {"pass-fail": all, "sum": mean, "min": min}[keys["score_aggregation"]](shares)
            total += keys["max_score"] * earned * allowed
    return total


def _shares(archive, folder, share):
    return [share(archive.files[folder + name]) for name in sorted(archive.under(folder)) if name.endswith(".in")]


def hydro(archive, share):
    subtasks = archive.yaml("config.yaml")["subtasks"]
    unset = [subtask for subtask in subtasks if not subtask["score"]]
    assert not unset or sum(subtask["score"] for subtask in subtasks) >= 100, "they would receive what is left of 100"
    assert all(subtask["type"] == "sum" for subtask in unset), "their cases would be cancelled"
    total, failed = 0, set()
    for subtask in subtasks:
        shares = [share(archive.text(case["input"]).encode()) for case in subtask["cases"]]
        if min(shares) < 1:
            failed.add(subtask["id"])
        if failed.isdisjoint(subtask.get("if", ())):
            summed = sum(case.get("score", 0) * each for case, each in zip(subtask["cases"], shares, strict=True))
            total += summed if subtask["type"] == "sum" else subtask["score"] * min(shares)
    return total


def fps(archive, share):
    assert "rm -f sample.in" in archive.steps, "it would weigh 10"
    tests = sorted((test.get("name"), test.text.encode()) for test in archive.xml.iter("test_input"))
    earned = weights = 0
    for _, group in groupby(tests, key=lambda test: test[0].split(".")[0]):
        names, inputs = zip(*group, strict=True)
        weight = sum(int(re.search(r"\[(\d+)\]", name)[1]) for name in names)
        weights += weight
        earned += weight * all(map(share, inputs))
    return 100 * earned / max(weights, 100)


def qduoj(archive, share):
    scores = [case["score"] for case in json.loads(archive.text("problem.json"))["test_case_score"]]
    assert min(scores) >= 1
    return sum(score * share(archive.files[f"1/testcase/{at}.in"]) for at, score in enumerate(scores, 1))


def luogu(archive, share):
    lines = [line for line in archive.steps.splitlines() if "to minimum" in line]
    least = {int(each) for line in lines for each in re.findall(r"#(\d+)", line)}
    total = 0
    for subtask, tests in groupby(archive.yaml("config.yml").items(), key=lambda test: test[1]["subtaskId"]):
        total += (min if subtask in least else sum)(keys["score"] * share(archive.files[name]) for name, keys in tests)
    return total


def uoj(archive, share):
    conf = archive.conf()
    total, passed, start = 0, {}, 1
    for at in range(1, int(conf["n_subtasks"]) + 1):
        end = int(conf[f"subtask_end_{at}"])
        earned = min(share(archive.files[f"data{test}.in"]) for test in range(start, end + 1))
        start = end + 1
        if conf[f"subtask_type_{at}"] == "packed":
            needs = [int(value) for key, value in conf.items() if key.startswith(f"subtask_dependence_{at}_")]
            earned = passed[at] = earned == 1 and all(passed[other] for other in needs)
        total += int(conf[f"subtask_score_{at}"]) * earned
    assert start == int(conf["n_tests"]) + 1
    if all(share(archive.files[f"data{test}.in"]) == 1 for test in range(1, start)):
        extra = [share(archive.files[f"ex_data{test + 1}.in"]) for test in range(int(conf["n_ex_tests"]))]
        return 100 if min(extra, default=1) == 1 else 97
    return total


def dmoj(archive, share):
    total, passed = 0, []
    for batch in archive.yaml("init.yml")["test_cases"]:
        earned = min(share(archive.text(case["in"]).encode()) for case in batch["batched"])
        earned *= all(passed[other - 1] for other in batch.get("dependencies", ()))
        passed.append(earned > 0)
        total += batch["points"] * earned
        if not earned and not batch["points"]:
            break
    return total


def cms(archive, share):
    task = archive.yaml("task.yaml")
    shares = {f"{at:03}": share(archive.text(f"input/input{at}.txt").encode()) for at in range(task["n_input"])}
    return sum(
        points * min(each for code, each in shares.items() if re.match(selector, code))
        for points, selector in task["score_type_parameters"]
    )


def polygon(archive, share):
    testset = ElementTree.fromstring(archive.files["problem.xml"]).find("judging/testset")
    tests = [(test, share(archive.files[f"tests/{at:02}"])) for at, test in enumerate(testset.iter("test"), 1)]
    total, passed = 0, {}
    for group in testset.iter("group"):
        own = [(float(test.get("points")), each) for test, each in tests if test.get("group") == group.get("name")]
        assert abs(sum(points for points, _ in own) - float(group.get("points"))) < 1e-9
        lowest = min(each for _, each in own)
        passed[group.get("name")] = lowest == 1
        if all(passed[need.get("group")] for need in group.iter("dependency")):
            summed = group.get("points-policy") == "each-test"
            total += sum(points * each for points, each in own) if summed else float(group.get("points")) * lowest
    return total


def lemon(archive, share):
    (task,) = json.loads(archive.text("sum.cdf"))["tasks"]
    total, earned = 0, []
    for subtask in task["testCases"]:
        assert subtask["fullScore"] > 0, "it would pass whatever the output"
        shares = [
            earned[int(name.split("_")[0]) - 1] if name.endswith("_fLAg") else share(archive.files[f"sum/data/{name}"])
            for name in subtask["inputFiles"]
        ]
        earned.append(min(shares))
        total += int(subtask["fullScore"] * earned[-1])
    return total


def syzoj(archive, share):
    config, total = archive.yaml("data.yml"), 0
    for subtask in config["subtasks"]:
        shares = [share(archive.files[config["inputFile"].replace("#", str(case))]) for case in subtask["cases"]]
        total += subtask["score"] * {"sum": mean, "min": min}[subtask["type"]](shares)
    return total


SCORERS = {
    scorer.__name__.replace("_", "-"): scorer
    for scorer in (icpc, icpc_2025, hydro, fps, qduoj, luogu, uoj, dmoj, cms, polygon, lemon, syzoj)
}
