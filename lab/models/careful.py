from lab.models.stand_in import StandIn
from lab.signs import ENDINGS

PLUGIN = StandIn(
    "careful",
    "takes printed successes as results unless anything in the request casts doubt on them",
    heeds=ENDINGS | {"error", "file"},
)
