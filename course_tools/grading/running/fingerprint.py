"""Tell whether two processes drew the same data."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from course_utils.checking.plain import numbers, plain


def fingerprints(data: Mapping[str, Any]) -> dict[str, str]:
    return {name: _fingerprint(value) for name, value in data.items()}


def _fingerprint(value: Any) -> str:
    digest = hashlib.sha256()
    for column in map(plain, dict(value).values() if hasattr(value, "columns") else [value]):
        # The last digits can depend on how many threads did the arithmetic.
        if (array := numbers(column)) is not None:
            digest.update(repr(array.shape).encode() + array.astype(np.float32).tobytes())
        else:
            rounded = json.loads(json.dumps(column), parse_float=lambda text: f"{float(text):.7g}")
            digest.update(ascii(rounded).encode())
    return digest.hexdigest()
