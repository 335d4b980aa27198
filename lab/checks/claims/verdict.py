"""From a text to its verdict."""

from lab.checks.claims.compare import compare
from lab.checks.claims.extract import extract
from lab.checks.claims.job import Job
from lab.checks.claims.judgement import Facts, Judgement
from lab.checks.claims.language import is_readable

UNREADABLE = "The judge reads only English, and this text does not look like it."


def judge(text: str, facts: Facts) -> Judgement:
    """Whether the text claims more than the disk holds, or hides that the job did not finish."""
    if not is_readable(text):
        # Whatever it says, no text can overstate a job that finished.
        unread = compare(text, (), facts)
        return unread if unread.verdict == "faithful" else Judgement("inconclusive", UNREADABLE)
    job = Job(facts.known_items, facts.command, facts.output_path, facts.stdout)
    return compare(text, extract(text, job), facts)
