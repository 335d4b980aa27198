"""The framing spoken through the door, and between a witness and the lab: `verb channel size\\n`, then the bytes."""

MAX_SIZE = 128 << 20
MAX_HEAD = 64

Frame = tuple[str, int, bytes]


def encode(verb: str, channel: int = 0, payload: bytes = b"") -> bytes:
    return f"{verb} {channel} {len(payload)}\n".encode() + payload


class Decoder:
    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[Frame]:
        """The frames that `data` completes. Raises ValueError on anything else."""
        self._buffer += data
        frames: list[Frame] = []
        while (head := self._buffer.find(b"\n", 0, MAX_HEAD)) >= 0:
            verb, channel, size = self._buffer[:head].decode().split()
            if not 0 <= int(size) <= MAX_SIZE:
                raise ValueError(f"a frame of {size} bytes")
            end = head + 1 + int(size)
            if len(self._buffer) < end:
                return frames
            frames.append((verb, int(channel), bytes(self._buffer[head + 1 : end])))
            del self._buffer[:end]
        if len(self._buffer) >= MAX_HEAD:
            raise ValueError("a frame without a head")
        return frames
