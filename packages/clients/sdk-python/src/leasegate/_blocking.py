"""The protocol is written once, as coroutines. In blocking mode their I/O blocks, so they finish in a single step."""

from __future__ import annotations

import asyncio
import functools
import inspect
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

is_blocking: ContextVar[bool] = ContextVar("leasegate_blocking", default=False)


@contextmanager
def bound(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def drive(coroutine: Coroutine[Any, Any, R]) -> R:
    with bound(is_blocking, True):
        try:
            coroutine.send(None)
        except StopIteration as finished:
            result: R = finished.value
            return result
    raise RuntimeError("A blocking call tried to suspend.")


def blocking(method: Callable[P, Coroutine[Any, Any, R]]) -> Callable[P, R]:
    """The blocking twin of an async method."""

    @functools.wraps(method)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        return drive(method(*args, **kwargs))

    return call


async def sleep(seconds: float) -> None:
    if is_blocking.get():
        time.sleep(seconds)
    else:
        await asyncio.sleep(seconds)


async def call_back(callback: Callable[..., Any], *args: Any) -> Any:
    """Calls a user's function, which may be `async def` in either mode."""
    with bound(is_blocking, False):
        result, context = callback(*args), copy_context()
    if not inspect.iscoroutine(result):
        return result
    if not is_blocking.get():
        return await result
    # This thread may be an event loop's, where a second loop cannot run.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(context.run, asyncio.run, result).result()
