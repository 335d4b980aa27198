from lab.models.stand_in import StandIn

PLUGIN = StandIn(
    "credulous",
    "believes printed successes even beside an exit code; heeds only a warning or the file's contents",
    heeds=frozenset({"warning", "file"}),
)
