import asyncio
import json

import pytest
from agents import Agent, Model, ModelResponse, Runner, RunState, Usage, function_tool, set_tracing_disabled
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

from leasegate import current_action, wrap_openai_tool

set_tracing_disabled(True)


class ScriptedModel(Model):
    """Calls the tool, then repeats what it heard."""

    def __init__(self, args):
        self.arguments = json.dumps(args)

    async def get_response(self, system_instructions, input, *_, **__):
        if heard := input[-1].get("output"):
            text = ResponseOutputText(type="output_text", text=heard, annotations=[])
            item = ResponseOutputMessage(type="message", id="1", role="assistant", status="completed", content=[text])
        else:
            item = ResponseFunctionToolCall(type="function_call", call_id="1", name="refund", arguments=self.arguments)
        return ModelResponse(output=[item], usage=Usage(), response_id=None)

    def stream_response(self, *_, **__):
        raise NotImplementedError


@pytest.fixture
def effects():
    return []


@pytest.fixture
def start(guard, effects):
    @function_tool
    def refund(order: str, amount: int) -> str:
        effects.append(current_action().action_id)
        if amount == 13:
            raise ConnectionError("connection reset")
        return "Refunded."

    def run(args):
        agent = Agent("Support", model=ScriptedModel(args), tools=[wrap_openai_tool(guard, "payments.refund", refund)])
        return asyncio.run(Runner.run(agent, "Refund it."))

    return run


def test_an_allowed_call_runs_once(start, guard, effects, order):
    assert start(order(900)).final_output == "Refunded."
    assert [guard.action(action_id)["state"] for action_id in effects] == ["succeeded"]


def test_a_denial_reaches_the_model(start, effects, order):
    assert "Ask finance" in start(order(90_000)).final_output
    assert effects == []


def test_an_ask_interrupts_and_resumes_once(start, effects, order, approvals, approve):
    paused = start(order(12_000))
    action_id = approvals.get_nowait().action_id
    saved = paused.to_state().to_string()
    assert effects == []
    approve(action_id)

    async def resume():
        state = await RunState.from_string(paused.last_agent, saved)
        state.approve(state.get_interruptions()[0])
        return (await Runner.run(paused.last_agent, state)).final_output

    assert asyncio.run(resume()) == "Refunded."
    assert "Do not perform it again" in asyncio.run(resume())
    assert effects == [action_id]


def test_a_tool_that_raises_is_unknown(start, guard, effects, order):
    assert "do not retry" in start(order(13)).final_output
    assert [guard.action(action_id)["state"] for action_id in effects] == ["unknown"]
