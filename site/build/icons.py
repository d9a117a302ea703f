"""The page's icon as a PNG, which is what a phone wants for its home screen."""

import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

_SAFE = 0.8
"""A phone may cut an icon to a circle, so the pips keep to this much of it."""


def icon(source: Path, size: int) -> bytes:
    """The die's face, filled to the edges."""
    face = ElementTree.parse(source).getroot()
    width = float(face.attrib["viewBox"].split()[-1])
    colour = np.array(list(bytes.fromhex(face[0].attrib["fill"][1:])))
    pixel = width / size / _SAFE
    y, x = (np.indices((size, size)) - size / 2 + 0.5) * pixel + width / 2
    pips = [
        [float(pip.attrib[key]) for key in ("cx", "cy", "r")]
        for pip in face.iterfind(".//{*}circle")
    ]
    inside = np.max([radius - np.hypot(x - cx, y - cy) for cx, cy, radius in pips], axis=0)
    white = np.clip(inside / pixel + 0.5, 0, 1)[..., None]
    rows = np.rint(colour + (255 - colour) * white).astype(np.uint8)
    chunks = {
        b"IHDR": struct.pack(">2I5B", size, size, 8, 2, 0, 0, 0),
        b"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
