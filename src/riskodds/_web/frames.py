"""What the server and a worker say to each other: frames of bytes, each after its length.

A worker sends an empty frame once it is ready. For each route and body that it is then sent, it
sends a status and the answer in chunks. The first chunk shorter than `CHUNK` is the last.
"""

from asyncio import StreamReader
from typing import BinaryIO

CHUNK = 2**18
_HEAD = 4


def framed(*frames: bytes) -> bytes:
    return b"".join(len(frame).to_bytes(_HEAD) + frame for frame in frames)


def read(pipe: BinaryIO) -> bytes:
    """The next frame. Raises `EOFError` if the other side has gone, as `receive` does."""
    return _exactly(pipe, int.from_bytes(_exactly(pipe, _HEAD)))


async def receive(pipe: StreamReader) -> bytes:
    return await pipe.readexactly(int.from_bytes(await pipe.readexactly(_HEAD)))


def _exactly(pipe: BinaryIO, size: int) -> bytes:
    if len(data := pipe.read(size)) < size:
        raise EOFError
    return data
