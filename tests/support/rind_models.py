"""Takes model files apart, and puts them together again."""

import json
import struct
from pathlib import Path
from typing import Any

from rind_test import ROOT

Json = dict[str, Any]

STRAWSNAKE = ROOT / "data/models/strawsnake.safetensors"


def split(path: Path) -> tuple[Json, bytes]:
    """The header and the data."""
    content = path.read_bytes()
    end = 8 + struct.unpack_from("<Q", content)[0]
    return json.loads(content[8:end]), content[end:]


def join(header: Json | str, data: bytes = b"") -> bytes:
    text = (header if isinstance(header, str) else json.dumps(header)).encode()
    return struct.pack("<Q", len(text)) + text + data


def metadata(path: Path) -> Json:
    return dict(split(path)[0]["__metadata__"])


def arrays(path: Path) -> dict[str, bytes]:
    header, data = split(path)
    return {name: data[slice(*entry["data_offsets"])] for name, entry in header.items() if name != "__metadata__"}
