import asyncio
from typing import Annotated

import pytest
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import BaseTool, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode, tools_condition
from langgraph.types import Command

from leasegate import current_action, wrap_langchain_tool


@pytest.fixture
def effects():
    return []


@pytest.fixture(params=["invoke", "ainvoke"])
def agent(request, guard, effects):
    @tool
    def refund(order: str, amount: int, state: Annotated[dict, InjectedState]) -> str:
        """Refunds an order."""
        effects.append(current_action().action_id)
        if amount == 13:
            raise ConnectionError("connection reset")
        return f"Refunded after {len(state['messages'])} messages."

    def start(args):
        call = {"name": "refund", "args": args, "id": "call_1"}
        model = GenericFakeChatModel(messages=iter([AIMessage("", tool_calls=[call]), AIMessage("Done.")]))
        graph = (
            StateGraph(MessagesState)
            .add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
            .add_node("tools", ToolNode([wrap_langchain_tool(guard, "payments.refund", refund)]))
            .add_edge(START, "model")
            .add_conditional_edges("model", tools_condition)
            .add_edge("tools", "model")
            .compile(checkpointer=InMemorySaver())
        )

        def run(given=None):
            result = getattr(graph, request.param)(given or {"messages": "Refund it."}, {"thread_id": "1"})
            result = asyncio.run(result) if request.param == "ainvoke" else result
            return result.get("__interrupt__") or result["messages"][-2].content

        return run

    return start


def test_an_allowed_call_runs_once_however_often_it_is_replayed(agent, guard, effects, order):
    args = order(900)
    assert agent(args)() == "Refunded after 2 messages."
    assert "Do not perform it again" in agent(args)()
    assert [guard.action(action_id)["args"] for action_id in effects] == [args]


def test_a_denial_reaches_the_model(agent, effects, order):
    assert "Ask finance" in agent(order(90_000))()
    assert effects == []


def test_an_ask_interrupts_and_resumes(agent, effects, order, approve):
    run = agent(order(12_000))
    action_id = run()[0].value["leasegate"]["action_id"]
    assert effects == []
    approve(action_id)
    assert "Refunded" in run(Command(resume=True))
    assert effects == [action_id]


def test_a_tool_that_raises_is_unknown(agent, guard, effects, order):
    assert "do not retry" in agent(order(13))()
    assert [guard.action(action_id)["state"] for action_id in effects] == ["unknown"]


def test_a_tool_class_outside_a_graph_waits_for_a_person(guard, order, approve):
    class Refund(BaseTool):
        name: str = "refund"
        description: str = "Refunds an order."

        def _run(self, order: str, amount: int) -> int:
            return amount

    guarded = wrap_langchain_tool(guard, "payments.refund", Refund(), on_approval=lambda ask: approve(ask.action_id))
    with guard.task() as task:
        assert guarded.invoke(order(12_000)) == 12_000
        assert asyncio.run(guarded.ainvoke(order(900))) == 900
        assert "Ask finance" in guarded.invoke(order(90_000))
    assert task.status()["usage"]["calls"] == 2


def test_a_message_with_the_status_error_is_no_success(guard, order, effects):
    @tool
    def refund(order: str, amount: int) -> ToolMessage:
        """Refunds an order."""
        effects.append(current_action().action_id)
        return ToolMessage("Timed out", status="error", tool_call_id="call_1")

    assert wrap_langchain_tool(guard, "payments.refund", refund).invoke(order(900)).content == "Timed out"
    assert guard.action(effects[0])["state"] == "unknown"
