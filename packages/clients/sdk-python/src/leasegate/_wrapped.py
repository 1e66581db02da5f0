from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, cast

from ._blocking import drive
from ._perform import Handler
from ._types import Handle, Json, Options

if TYPE_CHECKING:
    from ._guard import Guard

P = ParamSpec("P")
R = TypeVar("R")


class Wrapped(Generic[P, R]):
    """The type of a wrapped function. At run time it is a plain function, so that frameworks can inspect it."""

    if TYPE_CHECKING:

        def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R: ...

        def __get__(self, instance: object, owner: type | None = None) -> Wrapped[..., R]: ...

        def resume(self, handle: Handle, /, **ignored: Any) -> R:
            """Waits for the approval, then runs with the arguments that the gate stored. Pass the ignored ones."""

        def with_options(self, **options: Any) -> Wrapped[P, R]:
            """The same function with other options, such as one call's `idempotency_key` or `reason`."""


def wrap(guard: Guard, operation: str, fn: Callable[P, R], options: Options, ignore: Collection[str]) -> Wrapped[P, R]:
    if inspect.isgeneratorfunction(fn) or inspect.isasyncgenfunction(fn):
        raise TypeError("A generator cannot be wrapped: its body would run after the action was settled.")
    signature = inspect.signature(fn)
    parameters = signature.parameters.values()
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters):
        raise TypeError("A function with *args cannot be wrapped: a policy reads arguments by name.")
    rest = next((parameter.name for parameter in parameters if parameter.kind is parameter.VAR_KEYWORD), None)
    positional = [parameter.name for parameter in parameters if parameter.kind is parameter.POSITIONAL_ONLY]
    ignore = [ignore] if isinstance(ignore, str) else ignore
    # A misspelt name would send the very argument that was to be kept from the gate.
    if not rest and (unknown := sorted({*ignore} - signature.parameters.keys())):
        raise TypeError(f"ignore names what is no parameter of the function: {unknown}.")
    hidden = {*ignore, *(name for name in list(signature.parameters)[:1] if name in ("self", "cls"))}

    def handler_with(ignored: Json) -> Handler:
        def handler(args: Json) -> Any:
            named = {**args, **ignored}
            return cast(Any, fn)(*[named.pop(name) for name in positional], **named)

        return handler

    async def call(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs)
        given.apply_defaults()
        named = dict(given.arguments)
        if rest:
            named.update(named.pop(rest))
        ignored = {name: named.pop(name) for name in hidden & named.keys()}
        return await guard._call(operation, named, handler_with(ignored), options)

    async def resume(handle: Handle, /, **ignored: Any) -> Any:
        required = {name for name in hidden if name in signature.parameters}
        required = {name for name in required if signature.parameters[name].default is inspect.Parameter.empty}
        if not required <= ignored.keys() <= hidden:
            raise TypeError(f"resume takes the arguments that the gate did not store, and no others: {sorted(hidden)}.")
        return await guard._resume(operation, handle, handler_with(ignored), options)

    is_async = inspect.iscoroutinefunction(fn)
    wrapped: Any = functools.wraps(fn)(call if is_async else lambda *args, **kwargs: drive(call(*args, **kwargs)))
    wrapped.resume = resume if is_async else lambda handle, /, **ignored: drive(resume(handle, **ignored))
    wrapped.with_options = lambda **changes: wrap(guard, operation, fn, replace(options, **changes), ignore)
    return cast("Wrapped[P, R]", wrapped)
