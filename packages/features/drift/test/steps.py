"""Makes the calls that sdk.db.test.ts describes, and prints what came of each."""

import json
import sys

from leasegate import Drift, DriftError, Guard

checks = {"accepts": lambda *_: True, "refuses": lambda *_: False, "throws": lambda *_: 1 / 0}


def run(step):
    outcome = {"ran": []}
    drift = Drift(verify=checks.get(step.get("check")), on_degraded=lambda _, phase: outcome.update(degraded=phase))

    @Guard().wrap(step.get("operation", "order"), drift=drift)
    def call(**sent):
        outcome["ran"].append(sent)
        return iter([]) if step["reply"] == "stream" else step["reply"]

    try:
        outcome["result"] = call(**step["args"])
    except DriftError as error:
        outcome["dispatched"] = error.dispatched
    return outcome


print(json.dumps([run(step) for step in json.loads(sys.argv[1])]))
