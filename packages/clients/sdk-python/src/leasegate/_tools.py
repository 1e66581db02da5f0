"""What the framework adapters share."""

from __future__ import annotations

import hashlib
import inspect
import json
import re
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any

from ._caller import log
from ._types import Json, Options
from .errors import HandlerError, LeasegateError, UnreportedError

_SHELL_LIKE = re.compile(
    r"(^|[^a-z])(shell|terminal|sh|bash|zsh|cmd|powershell|pwsh)$|^(shell|terminal|bash)([^a-z]|$)|shell[^a-z]command"
)


def check_mapping(name: str, operation: str) -> None:
    """A shell can do anything, so under any operation but `shell.exec` it would slip past every rule about commands."""
    if _SHELL_LIKE.search(re.sub(r"([a-z])([A-Z])", r"\1_\2", name).lower()) and operation != "shell.exec":
        raise ValueError(f"The tool {name} looks like a shell. Map it to shell.exec, or have it call guard.run.")


def for_call(options: Options, operation: str, call_id: str | None, args: Json) -> Options:
    """Keys on the tool call. Its id alone would collide: some providers count from zero in each conversation."""
    if options.idempotency_key or not call_id:
        return options
    digest = hashlib.sha256(json.dumps([operation, call_id, args], sort_keys=True).encode()).hexdigest()
    return replace(options, idempotency_key=f"call-{digest[:40]}")


class ToolResultError(Exception):
    """What `failed_when` is given for a tool that returns its error instead of raising it."""

    def __init__(self, result: Any) -> None:
        super().__init__("the tool reported an error")
        self.result = result


def checked(result: Any) -> Any:
    """Raises for LangChain's `ToolMessage` with the status `error`, which would otherwise be settled as a success."""

    async def later() -> Any:
        return checked(await result)

    if inspect.iscoroutine(result):
        return later()
    if hasattr(result, "tool_call_id") and getattr(result, "status", None) == "error":
        raise ToolResultError(result)
    return result


async def result_of(call: Awaitable[Any]) -> Any:
    try:
        return await call
    except UnreportedError as error:
        # Shown an error, a model would try again.
        log.warning("%s", error)
        return error.result
    except HandlerError as error:
        if isinstance(error.cause, ToolResultError):
            return error.cause.result
        raise


def explain(error: LeasegateError) -> str:
    """Words for the model. A tool's own error may hold what the model should not see, so it is logged instead."""
    if not isinstance(error, HandlerError):
        return error.message
    log.warning("The tool failed", exc_info=error.cause)
    return f"The tool failed. {error.advice}"
