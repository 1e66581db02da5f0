from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Callable
from typing import Any

from ._blocking import call_back
from ._caller import Caller, log
from ._json import copy_json, encode, present
from ._lease import Lease
from ._types import Drift, Json
from .errors import DriftError, LeasegateError

_MAX_BYTES = 1_040_000
"""Leaves room in the gate's 1 MiB for the other members."""
_UNSEEN = "DRIFT_HALTED: The request was sent, but its response could not be inspected. Do not send it again."


class DriftCheck:
    """Has the gate inspect one call's arguments and result."""

    def __init__(self, caller: Caller, operation: str, options: Drift | bool) -> None:
        self._caller = caller
        self._operation = operation
        self._options = options if isinstance(options, Drift) else Drift()
        # Not known for a resumed action, which is then treated with the most care.
        self._mode = "strict"

    async def request(self, args: Json) -> Any:
        """The arguments to ask with."""
        verdict = await self._inspect("request", {"body": encode(copy_json(args)).decode()})
        self._mode = verdict["mode"]
        if verdict["handling"] == "halted":
            raise DriftError(verdict["message"], verdict["findings"])
        return json.loads(verdict["body"]) if "body" in verdict else args

    async def response(self, result: Any, lease: Lease) -> Any:
        """The result to return. On a halt, it settles the lease and raises."""
        is_read = lease.effect == "read"
        texts = present(body=_text_of(result), request=encode(lease.args).decode())
        try:
            verdict = await self._inspect("response", texts, lease.action_id)
        except LeasegateError as error:
            log.warning("The response of %s was not inspected: %s", lease.action_id, error)
            if self._mode == "observe" or (self._mode == "repair" and is_read):
                return result
            verdict = {"handling": "halted", "findings": [], "message": _UNSEEN, "evidence": {"dispatched": True}}
        if verdict["handling"] != "halted":
            return json.loads(verdict["body"]) if "body" in verdict else result
        # Left unsettled, a write lapses into `unknown` all the same.
        with contextlib.suppress(LeasegateError):
            await lease.asettle("failed" if is_read else "unknown", evidence=verdict["evidence"])
        raise DriftError(verdict["message"], verdict["findings"], lease.action_id)

    async def _inspect(self, phase: str, texts: Json, action_id: str | None = None) -> Json:
        verify, on_degraded = self._options.verify, self._options.on_degraded
        sent = present(operation=self._operation, phase=phase, actionId=action_id)
        if len(encode(texts)) <= _MAX_BYTES:
            sent.update(texts)
        path = "/v1/drift/inspections"
        verdict = await self._caller.send(path, {**sent, "check": "wanted"} if verify else sent)
        if verify and verdict["handling"] == "verify":
            is_accepted = await _attempt(verify, json.loads(verdict["body"]), phase) is True
            accepted = hashlib.sha256(verdict["body"].encode()).hexdigest() if is_accepted else None
            verdict = await self._caller.send(path, {**sent, "check": {"accepted": accepted}})
        if on_degraded and verdict["handling"] == "degraded":
            await _attempt(on_degraded, verdict["findings"], phase)
        return verdict


def _text_of(value: Any) -> str | None:
    """A stream or a class's instance has no text to inspect."""
    try:
        return encode(copy_json(value)).decode()
    except TypeError:
        return None


async def _attempt(callback: Callable[..., Any], *args: Any) -> Any:
    try:
        return await call_back(callback, *args)
    except Exception:
        log.exception("A drift callback raised")
        return None
