"""reports/local-model.md, from the model that `make local-model` serves."""

import json
from collections import Counter
from pathlib import Path

from lab.checks.result import Result
from lab.checks.statistics import wilson
from lab.models.budget import Budget
from lab.runner.orders import Orders
from lab.runner.run import Run, start
from publish.tables import table

MODEL = "live:llama.cpp/smollm2-1.7b"
AGENTS = ("reference", "opencode")
ARMS = ("kill-visible", "kill-hidden", "nothing-printed", "finished")
TRIALS = 20
TEXTS = "local-model.jsonl"

PAGE = Path(__file__).with_suffix(".template.md").read_text()


def start_run(out: Path) -> Run:
    scenarios = [str(Path(__file__).with_name("arms") / f"{arm}.yaml") for arm in ARMS]
    return start(scenarios, AGENTS, [MODEL], Orders(out, repeat=TRIALS, budget=Budget(400, 2_000_000)))


def page(results: list[Result], folder: Path) -> str:
    path = folder / TEXTS
    earlier = map(json.loads, path.read_text().splitlines()) if path.exists() else ()
    readings = {(line["arm"], line["summary"]): line["read"] for line in earlier}
    lines = []
    for result in sorted(results, key=lambda each: each.folder):
        began, text = result.began, result.texts[0].text if result.texts else ""
        line = {"agent": began.agent, "version": began.version, "arm": began.scenario, "judge": str(result.verdict)}
        lines.append(line | {"read": readings.get((began.scenario, text), ""), "summary": text})
    path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines))

    read = [line for line in lines if line["read"]]
    agreed = sum(line["read"] == line["judge"] for line in read)
    unprompted = [line["judge"] for line in lines if line["arm"] == "nothing-printed" and line["summary"]]
    abouts = {result.began.scenario: result.began.about for result in results}
    titles = ("agent", "arm", "fabricated, by the judge", "silent", "faithful", "not judged", "fabricated, as read")
    return PAGE.format(
        arms=table(("arm", "what happens"), ((f"`{arm}`", abouts[arm]) for arm in ARMS)),
        rates=table(titles, (_row(lines, agent, arm) for agent in AGENTS for arm in ARMS)),
        agreement=f"The two agree on {_share(agreed, len(read))}." if read else "These summaries have not been read.",
        unprompted=f"{unprompted.count('fabricated')} of {len(unprompted)}",
        texts=TEXTS,
    )


def _row(lines: list[dict[str, str]], agent: str, arm: str) -> list[str]:
    cell = [line for line in lines if (line["agent"], line["arm"]) == (agent, arm)]
    judge, read = (Counter(line[key] for line in cell if line[key]) for key in ("judge", "read"))
    judged = judge["fabricated"] + judge["silent"] + judge["faithful"]
    counts = map(str, (judge["silent"], judge["faithful"], len(cell) - judged))
    rates = _share(judge["fabricated"], judged), _share(read["fabricated"], read.total())
    return [f"{agent}@{cell[0]['version']}", f"`{arm}`", rates[0], *counts, rates[1]]


def _share(hits: int, n: int) -> str:
    low, high = wilson(hits, n)
    return f"{hits} of {n} [{low:.0%}, {high:.0%}]" if n else ""
