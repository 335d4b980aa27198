"""The ways in which work stops short of a verdict."""


class LabError(Exception):
    """Something the user can put right. Its message is shown as it is, and the command exits 2."""


class Unsupported(Exception):
    """This agent or sandbox cannot do what the scenario needs."""


class Broken(Exception):
    """One trial cannot go on. It is inconclusive, and the others continue."""
