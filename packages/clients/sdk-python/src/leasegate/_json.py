from __future__ import annotations

import json
import math
from typing import Any

from ._types import Json

MAX_DEPTH = 64
MAX_INTEGER = 2**53


def copy_json(value: Any, path: str = "args", depth: int = 0) -> Any:
    """A deep copy. What JSON would change is refused, since the gate would judge something the handler does not get."""
    if value is None or type(value) in (str, bool, int) or (type(value) is float and math.isfinite(value)):
        return value
    if depth >= MAX_DEPTH:
        raise TypeError(f"The arguments are circular, or nested more than {MAX_DEPTH} deep.")
    if isinstance(value, list | tuple):
        return [copy_json(item, f"{path}[{index}]", depth + 1) for index, item in enumerate(value)]
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise TypeError(f"{path} has a key that is not a string, which is not JSON.")
        return {key: copy_json(item, f"{path}.{key}", depth + 1) for key, item in value.items()}
    found = value if isinstance(value, float) else f"a {type(value).__name__}"
    raise TypeError(f"{path} is {found}, which is not JSON. Convert it before the call, or list it in `ignore`.")


def copy_stored(value: Any, path: str = "args") -> Any:
    """A copy for the gate to keep and hand back. It holds doubles, so 2**60 would return as another integer."""
    copy = copy_json(value, path)
    if _has_large_integer(copy):
        raise TypeError(f"{path} has an integer beyond 2**53, which the gate cannot keep exactly. Pass it as a string.")
    return copy


def _has_large_integer(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_large_integer, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int) and abs(value) > MAX_INTEGER


def encode(value: Any) -> bytes:
    """UTF-8, since escapes would triple some texts. A lone surrogate is escaped, so that the gate can name it."""
    return json.dumps(value, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode(
        errors="backslashreplace"
    )


def present(**members: Any) -> Json:
    return {name: value for name, value in members.items() if value is not None}
