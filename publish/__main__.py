import contextlib
import importlib
import sys
from pathlib import Path

from lab.errors import LabError

REPORTS = Path("reports")

for name in sys.argv[1:] or ["releases"]:
    report = importlib.import_module(f"publish.{name.replace('-', '_')}")
    try:
        # Trials are kept in reports/runs, so this resumes. Remove that folder to play them all again.
        started = report.start_run(REPORTS / "runs" / name)
        with contextlib.closing(started.results) as results:
            (REPORTS / f"{name}.md").write_text(report.page(list(results), REPORTS))
    except LabError as error:
        sys.exit(str(error))
