from __future__ import annotations

import math
from typing import Any

from ._types import Json

MAX_DEPTH = 64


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


def present(**members: Any) -> Json:
    return {name: value for name, value in members.items() if value is not None}
