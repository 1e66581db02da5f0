"""These tests need a real gate, which `packages/clients/sdk/test/python.db.test.ts` starts before it runs them."""

import os
import queue
import uuid

import httpx
import pytest

from leasegate import Guard


@pytest.fixture
def approvals():
    return queue.Queue()


@pytest.fixture
def guard(approvals):
    return Guard(on_approval=approvals.put)


@pytest.fixture
def approve():
    """Approves as the organization's owner."""
    return lambda action_id: httpx.post(f"{os.environ['APPROVER_URL']}/{action_id}", timeout=30).raise_for_status()


@pytest.fixture
def order():
    return lambda amount: {"order": uuid.uuid4().hex, "amount": amount}
