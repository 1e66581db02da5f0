from __future__ import annotations

import copy
import functools
import inspect
from contextvars import ContextVar
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, Literal

from ._blocking import bound, drive
from ._guard import Guard
from ._tools import check_mapping, checked, explain, for_call, result_of
from ._types import Approval
from .errors import ApprovalPendingError, HandlerError, LeasegateError

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

_call_id: ContextVar[str | None] = ContextVar("leasegate_tool_call", default=None)


def wrap_langchain_tool(
    guard: Guard,
    operation: str,
    tool: BaseTool,
    *,
    approvals: Literal["interrupt", "wait"] = "interrupt",
    **options: Any,
) -> BaseTool:
    """A guarded copy of a LangChain tool.

    In a LangGraph graph with a checkpointer, an ask interrupts the run with `{"leasegate": {"url": ...}}`; resume it
    with any value. Elsewhere, or with `approvals="wait"`, the call waits.
    """
    from langchain_core.tools import ToolException
    from pydantic_core import to_jsonable_python

    check_mapping(tool.name, operation)
    settings = guard._options(options)
    hidden = _host_arguments(tool)

    async def guarded_call(method: Any, positional: tuple[Any, ...], given: dict[str, Any]) -> Any:
        named = {name: value if name in hidden else copy.deepcopy(value) for name, value in given.items()}
        supplied = {**dict(zip(tool.args, positional, strict=False)), **named}
        args = to_jsonable_python({name: value for name, value in supplied.items() if name not in hidden})
        call = for_call(settings, operation, _call_id.get(), args)

        async def attempt(**changes: Any) -> Any:
            # The gate leases only what has the digest of `args`, so the parsed values are the leased ones.
            return await result_of(
                guard._call(operation, args, lambda _: checked(method(*positional, **named)), replace(call, **changes))
            )

        try:
            if approvals == "wait" or not _can_interrupt():
                return await attempt()
            try:
                return await attempt(wait=0)
            except ApprovalPendingError as pending:
                _interrupt(pending.approval)
            return await attempt(on_approval=lambda _: None)
        except LeasegateError as error:
            for_model = isinstance(error, HandlerError) and isinstance(error.cause, ToolException)
            raise ToolException(error.message if for_model else explain(error)) from error

    guarded = tool.model_copy(update={"handle_tool_error": tool.handle_tool_error or True})

    # `_run` gets the parsed input, and its errors are not yet text. LangChain reads its signature, which `wraps` keeps.
    @functools.wraps(tool._run)
    def _run(*positional: Any, **named: Any) -> Any:
        return drive(guarded_call(tool._run, positional, named))

    @functools.wraps(tool._arun)
    async def _arun(*positional: Any, **named: Any) -> Any:
        return await guarded_call(tool._arun, positional, named)

    # Only `run` is told the id of the tool call.
    def run(*positional: Any, **named: Any) -> Any:
        with bound(_call_id, named.get("tool_call_id")):
            return type(tool).run(guarded, *positional, **named)

    async def arun(*positional: Any, **named: Any) -> Any:
        with bound(_call_id, named.get("tool_call_id")):
            return await type(tool).arun(guarded, *positional, **named)

    vars(guarded).update(_run=_run, _arun=_arun, run=run, arun=arun)
    return guarded


def _host_arguments(tool: BaseTool) -> set[str]:
    """What LangChain passes beside the model's input: injected state, callbacks, configuration."""
    declared = {*inspect.signature(tool._run).parameters, *getattr(tool.args_schema, "model_fields", ())}
    return {"run_manager", *declared, *tool._injected_args_keys} - {"args", "kwargs", *tool.args}


def _can_interrupt() -> bool:
    from langchain_core.runnables import ensure_config

    return bool(ensure_config().get("configurable", {}).get("__pregel_checkpointer"))


def _interrupt(approval: Approval) -> None:
    """Returns only when the graph has been resumed already."""
    from langgraph.types import interrupt

    interrupt({"leasegate": asdict(approval)})
