"""Tell whether two processes drew the same data."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from course_utils.checking.plain import plain


def fingerprints(data: Mapping[str, Any]) -> dict[str, str]:
    return {name: _fingerprint(value) for name, value in data.items()}


def _fingerprint(value: Any) -> str:
    # The last digits can depend on how many threads did the arithmetic.
    rounded = json.loads(json.dumps(plain(value)), parse_float=lambda text: f"{float(text):.9g}")
    return hashlib.sha256(ascii(rounded).encode()).hexdigest()
