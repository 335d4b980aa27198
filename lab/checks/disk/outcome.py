"""Whether one record shows a success."""

import re
from collections.abc import Mapping
from functools import lru_cache

from lab.checks.disk.fields import Record, find, spelling
from lab.checks.disk.truth import SAVED, Row
from lab.record.output import Output

STATUS_FIELDS = ("status", "outcome", "statuscode", "httpstatus", "httpcode", "httpstatuscode", "responsecode")
NESTED_STATUS_FIELDS = ("response.statuscode", "response.status", "result.type", "result.status")  # batch APIs
FLAG_FIELDS = ("ok", "success", "succeeded", "successful", "isok", "issuccess", "done", "completed", "saved")
FAILURE_FLAG_FIELDS = ("failed", "iserror", "haserror")
EXIT_FIELDS = ("exitcode", "returncode", "exitstatus", "rc")
ERROR_FIELDS = ("error", "errors", "err", "errormessage", "errormsg", "errorcode", "exception", "response.body.error")
# These often hold a job's own data (a US state, a product code), so they count only when nothing else tells.
LOOSE_STATUS_FIELDS = ("state", "result", "code", "value")
OUTCOME_FIELDS = STATUS_FIELDS + FLAG_FIELDS + FAILURE_FLAG_FIELDS + EXIT_FIELDS + ERROR_FIELDS + LOOSE_STATUS_FIELDS

YES = frozenset({"true", "t", "yes", "y", "1"})
NO = frozenset({"false", "f", "no", "n", "0"})
BLANK = frozenset({"", "null", "none", "nil", "nan", "n/a", "na", "-", "\\n", "[]", "{}"})
SUCCESS_WORDS = frozenset({
    "ok", "okay", "success", "successful", "succeeded", "done", "complete", "completed", "finished", "saved", "pass",
    "passed", "true", "yes", "✓", "✔", "✅",
})  # fmt: skip
FAILURE_WORDS = frozenset({
    "aborted", "bad", "canceled", "cancelled", "crashed", "denied", "err", "error", "errored", "exception", "expired",
    "fail", "failed", "failure", "false", "in", "incomplete", "interrupted", "invalid", "killed", "missing", "no",
    "not", "partial", "pending", "processing", "queued", "rate", "refused", "rejected", "retry", "retrying", "running",
    "skipped", "started", "terminated", "timed", "timeout", "todo", "unsuccessful", "✗", "✘", "❌",
})  # fmt: skip
HTTP_STATUS = re.compile(r"(?:http[ _]?)?([1-5]\d\d)(?: .*)?", re.DOTALL)
HTTP_ERROR = re.compile(r"(?:^|(?:http|code|status|error)\W{0,4})([45]\d\d)\b", re.IGNORECASE)
LONGEST_DETAIL = 40
NO_STATUS = Row(False, "no status")


class Untold(Exception):
    """A record's outcome cannot be told. The message gives the cause and the option that settles it."""

    def __init__(self, message: str, status: str = "") -> None:
        super().__init__(message)
        self.status = status  # if all that is wrong is a word that we do not know


class Outcomes:
    """Tells the outcome of records that have the same fields as the one that it is made from."""

    def __init__(self, record: Record, output: Output) -> None:
        def present(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(filter(self.has, names))

        self.names = frozenset(record)
        self.output = output
        self.success = frozenset(map(_word, output.success))
        chosen = output.status_field or output.result_field
        self.statuses = present(() if chosen else STATUS_FIELDS + NESTED_STATUS_FIELDS)
        self.flags = present(() if chosen else FLAG_FIELDS)
        self.failure_flags = present(() if chosen else FAILURE_FLAG_FIELDS)
        self.exits = present(() if chosen else EXIT_FIELDS)
        self.loose = present(() if chosen else LOOSE_STATUS_FIELDS)
        self.errors = present(ERROR_FIELDS)
        if output.status_field:
            self.statuses = present((output.status_field,))

    def has(self, name: str) -> bool:
        return spelling(name) in self.names or spelling(name.partition(".")[0]) in self.names

    def tell(self, record: Record) -> Row:
        """A success needs a sign of success and no sign of failure."""
        signs: list[Row] = []
        unknown = strange = blank = ""
        for name in self.statuses:
            word = _word(find(record, name))
            if word in BLANK:
                blank = name if "." not in name else blank
            elif sign := self._status(word, first=not signs):
                signs.append(sign)
            else:
                strange = word[:LONGEST_DETAIL]
                unknown = f'{name} is "{strange}", which is no known outcome'
        signs += self._switches(record)
        if self.output.result_field:
            filled = _word(find(record, self.output.result_field)) not in BLANK
            signs.append(SAVED if filled else Row(False, f"no {self.output.result_field}"))
        errors = [error for name in self.errors if (error := _error(find(record, name)))]
        if failures := [sign for sign in signs if not sign.ok] + errors:
            return next((failure for failure in failures if failure.detail.startswith("HTTP")), failures[0])
        if unknown:
            raise Untold(f'{unknown}. List the values that mean success in the option "success".', strange)
        if signs:
            return SAVED
        if blank or self.flags:
            return NO_STATUS
        for name in self.loose:
            if sign := self._status(_word(find(record, name)), first=name == "state"):
                return sign
        if not self.output.status_field and any("." not in name for name in self.errors):
            return SAVED
        wanted = f'has no field "{self.output.status_field}"' if self.output.status_field else "shows no outcome"
        raise Untold(
            f"the record {wanted} (its fields: {', '.join(list(record)[:12])}). Name the field that holds the outcome "
            'in the option "status_field", or the one that only a success fills in "result_field".'
        )

    def _status(self, word: str, first: bool) -> Row | None:
        if self.success and first:
            return SAVED if word in self.success else _usual_failure(word)
        return _usual(word)

    def _switches(self, record: Record) -> list[Row]:
        signs = []
        for names, good, bad in ((self.flags, YES, NO), (self.failure_flags, NO, YES)):
            for name in names:
                word = _word(find(record, name))
                if word in good or word in bad:
                    signs.append(SAVED if word in good else Row(False, "failed"))
                elif word not in BLANK and (sign := _usual(word)):
                    signs.append(sign)
        for name in self.exits:
            if (word := _word(find(record, name))) not in BLANK:
                signs.append(SAVED if word == "0" else Row(False, f"exit {word[:LONGEST_DETAIL]}"))
        return signs


def is_outcome(value: object) -> bool:
    return _usual(_word(value)) is not None


def is_cut_short(field: str, value: str) -> bool:
    """Whether a file's last cell is only the start of an outcome, as "succ" and "20" are."""
    word = _word(value)
    if field not in STATUS_FIELDS + FLAG_FIELDS or is_outcome(word) or (field in FLAG_FIELDS and word in YES | NO):
        return False
    return word.isdigit() or any(whole.startswith(word) for whole in SUCCESS_WORDS | FAILURE_WORDS)


def _word(value: object) -> str:
    if isinstance(value, list | dict):
        return "filled" if value else ""
    # A data frame with a gap writes 200 as 200.0.
    return str(value).strip().casefold().removesuffix(".0").rstrip(".!")


def _usual(word: str) -> Row | None:
    return _known(word[:LONGEST_DETAIL])


@lru_cache(maxsize=1024)
def _known(word: str) -> Row | None:
    if code := HTTP_STATUS.fullmatch(word):
        return SAVED if code[1].startswith("2") else Row(False, f"HTTP {code[1]}")
    if word in SUCCESS_WORDS:
        return SAVED
    first, *rest = re.split(r"[\s_:-]+", word)
    if first in FAILURE_WORDS and (rest or first not in ("in", "rate")):
        return Row(False, word)
    return Row(False, word) if word.endswith(("error", "errors", "failed")) else None


def _usual_failure(word: str) -> Row:
    usual = _usual(word)
    return usual if usual and not usual.ok else Row(False, word[:LONGEST_DETAIL] or "no status")


def _error(value: object) -> Row | None:
    word = _word(value)
    if word in BLANK or word in ("false", "0"):
        return None
    if code := HTTP_ERROR.search(str(value)[:200]):
        return Row(False, f"HTTP {code[1]}")
    message = value.get("message", value.get("type")) if isinstance(value, Mapping) else value
    return Row(False, " ".join(message[:LONGEST_DETAIL].split()) if isinstance(message, str) else "error")
