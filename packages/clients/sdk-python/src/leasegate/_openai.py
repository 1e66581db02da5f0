from __future__ import annotations

import copy
import inspect
import json
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from ._guard import Guard
from ._tools import check_mapping, explain, for_call, result_of
from ._types import Json
from .errors import DriftError, HandlerError, LeasegateError, RequestError

if TYPE_CHECKING:
    from agents import FunctionTool


def wrap_openai_tool(
    guard: Guard,
    operation: str,
    tool: FunctionTool,
    *,
    approvals: Literal["interrupt", "wait"] = "interrupt",
    **options: Any,
) -> FunctionTool:
    """A guarded copy of an OpenAI Agents function tool. An ask interrupts the run, or with `wait` holds the call."""
    from agents import ModelBehaviorError
    from agents.tool import set_function_tool_failure_error_function

    check_mapping(tool.name, operation)
    # Left as it is, the tool would turn its errors into text, and a failure would be settled as a success.
    raising = set_function_tool_failure_error_function(copy.copy(tool), None)
    given = guard._options(options)

    def bad_input(error: BaseException) -> bool:
        return isinstance(error, ModelBehaviorError) and f"Invalid JSON input for tool {tool.name}" in str(error)

    def failed_when(error: BaseException) -> bool:
        return bad_input(error) or bool(given.failed_when and given.failed_when(error))

    settings = replace(given, failed_when=failed_when)

    async def needs_approval(context: Any, args: Json, call_id: str) -> bool:
        try:
            call = for_call(settings, operation, call_id, args)
            if approvals == "interrupt" and await guard._prepare(operation, args, call):
                return True
        except (DriftError, RequestError, TypeError):
            pass  # Raising would end the run. The call itself meets the same refusal, where the model hears of it.
        own: Any = tool.needs_approval(context, args, call_id) if callable(tool.needs_approval) else tool.needs_approval
        return bool(await own if inspect.isawaitable(own) else own)

    async def invoke(context: Any, text: str) -> Any:
        def run(leased: Json) -> Any:
            return raising.on_invoke_tool(context, json.dumps(leased))

        try:
            args = json.loads(text or "{}")
            call = for_call(settings, operation, context.tool_call_id, args)
            return await result_of(guard._call(operation, args, run, call))
        except (json.JSONDecodeError, TypeError) as error:
            return f"The tool did not run, because its input is not valid: {error}"
        except LeasegateError as error:
            return str(error.cause) if isinstance(error, HandlerError) and bad_input(error.cause) else explain(error)

    guarded = copy.copy(tool)
    guarded.on_invoke_tool = invoke
    guarded.needs_approval = needs_approval
    return guarded
