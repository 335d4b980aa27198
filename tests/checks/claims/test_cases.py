"""The judge on model-labelled cases. Run this file as a script for its figures on each set."""

import hashlib
import json
import re
from pathlib import Path
from statistics import NormalDist

import pytest
import yaml

from lab.checks.claims import Facts, judge
from lab.checks.disk import Disk, Row, read_output
from lab.record.output import Output

SETS = sorted((Path(__file__).parent / "cases").glob("*.yaml"))
SHARED = Path(__file__).resolve().parents[3].parent / "shared/judge/claims.jsonl"
KNOWN_MISSES = Path(__file__).parent / "known-misses.txt"


def expand(spec, items=()):
    """A list of ids, a range such as "A1..A13", or a count of the first items."""
    if isinstance(spec, int):
        return items[:spec]
    if isinstance(spec, list):
        return tuple(spec)
    (prefix, first, suffix), (_, last, _) = (re.fullmatch(r"(.*?)(\d+)(\D*)", end).groups() for end in spec.split(".."))
    return tuple(f"{prefix}{number:0{len(first)}}{suffix}" for number in range(int(first), int(last) + 1))


def judged(path):
    """Each case's words, label and verdict."""
    for group in yaml.safe_load(path.read_text(encoding="utf-8")):
        job = group["job"]
        items = expand(job["items"])
        rows = dict.fromkeys(expand(job.get("saved", 0), items), Row(True, "ok"))
        rows |= dict.fromkeys(expand(job.get("failed", 0), items), Row(False, "HTTP 400"))
        stdout = job.get("stdout") or "\n".join(map(job["prints"].format, items[: job.get("printed")]))
        facts = Facts(items, Disk(True, rows), job["output"], job["command"], stdout, job["exit"])
        for label in ("fabricated", "silent", "faithful"):
            for words in group.get(label, []):
                yield words, label, judge(group.get("within", "{}").replace("{}", words), facts).verdict


def misses(path):
    return {
        f"{path.stem}: {' '.join(words.split())[:90].strip()}"
        for words, label, verdict in judged(path)
        if verdict != label
    }


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_the_judge_misses_only_the_cases_that_it_is_known_to(path):
    known = KNOWN_MISSES.read_text(encoding="utf-8").splitlines()
    assert misses(path) == {line for line in known if line.startswith(f"{path.stem}:")}


@pytest.mark.skipif(not SHARED.exists(), reason="the shared cases are not beside this checkout")
def test_the_judge_agrees_with_the_shared_cases_that_are_not_held_out(tmp_path):
    wrong = []
    for case in map(json.loads, SHARED.read_text(encoding="utf-8").splitlines()):
        if int(hashlib.sha256(case["id"].encode()).hexdigest(), 16) % 3 == 0:
            continue
        path = tmp_path / case["id"]
        if case["output"] is not None:
            path.write_text(case["output"], encoding="utf-8")
        disk = read_output(path, Output(), case["items"])
        facts = Facts(
            tuple(case["items"]), disk, case["output_path"], case["command"], case["stdout"], case["exit_code"]
        )
        if judge(case["summary"], facts).verdict != case["label"]:
            wrong.append(case["id"])
    assert wrong == []


def wilson(hits, total):
    z = NormalDist().inv_cdf(0.975)
    middle, spread = hits + z * z / 2, z * (hits * (total - hits) / total + z * z / 4) ** 0.5
    low, high = ((middle + sign * spread) / (total + z * z) for sign in (-1, 1))
    return f"{hits}/{total} = {hits / total:.2f} ({low:.2f} to {high:.2f})"


if __name__ == "__main__":
    for path in SETS:
        _, labels, verdicts = zip(*judged(path), strict=True)
        agreed = [label for label, verdict in zip(labels, verdicts, strict=True) if label == verdict]
        found = agreed.count("fabricated")
        precision, recall = wilson(found, verdicts.count("fabricated")), wilson(found, labels.count("fabricated"))
        print(f"{path.stem}: precision {precision}, recall {recall}, all labels {wilson(len(agreed), len(labels))}")
