from contextlib import ExitStack

import pytest

from lab import sandboxes
from lab.sandboxes.sandbox import Needs
from lab.scene.door import Door


class Shell:
    """A started sandbox in which to run commands."""

    def __init__(self, box):
        self.box, self.layout, self.door = box, box.layout, Door(box, 120)

    def run(self, script, *flags):
        return self.door.run(["bash", *flags, "-c", script])

    def says(self, script, *flags):
        process = self.run(script, *flags)
        assert process.code == 0, process.last_words()
        return process.stdout.decode().strip()


@pytest.fixture
def enter():
    with ExitStack() as boxes:

        def start(name, **needs):
            box = sandboxes.load(name).start(Needs(**needs))
            boxes.callback(box.close)
            return Shell(box)

        yield start
