"""Reproduce and judge the failures of context compaction in real coding agents."""

TYPE_CHECKING = False  # every trial imports this file, and importing `typing` would slow each one

if TYPE_CHECKING:
    from lab.judging.api import check as check
else:

    def __getattr__(name):
        if name != "check":
            raise AttributeError(f"module 'lab' has no attribute {name!r}")
        from lab.judging.api import check

        return check
