"""Run inside a traced namespace: use everything in Kith that could connect. Prints the outcomes."""

import json
import os
import sys
from pathlib import Path

from tests.harness.kith import ScratchHome, eventually
from tests.harness.model import ScriptedModel, call

CALLS = [
    call("web_search", query="soup"),
    call("read_page", url="https://blog.example/"),
    call("get_weather", place="Lisbon"),
    call("run_command", command="true", host=True),
    call("run_command", command="echo contained"),
    call("run_code", language="shell", code="echo thrown away"),
    call("get_computer_stats"),
]


def exercise(home, model, local_only):
    home.json("config", "set", "privacy.local_only", local_only)
    with home.process() as kith:
        local_reply = kith.ask("Say hello")
        kith.get("/api/models/offer")
        kith.call("POST", "/api/models/fetch", {"choice": "somebody/model-GGUF/model.gguf"})
        eventually(lambda: "download a model" in kith.http.get("/api/safety/hosts").text)

        kith.use(model)
        model.say(*CALLS)
        tools = kith.ask("Do everything", answers=lambda step: "once")

        kith.call(
            "POST", "/api/models", {"name": "far", "url": "https://llm.example", "model": "m"}
        )
        kith.call("POST", "/api/models/far/use")
        remote_reply = kith.ask("Say hello")
        kith.get("/api/health")
    home.run("doctor")
    return {"local": local_reply.outcome, "tools": tools.statuses, "remote": remote_reply.error}


if __name__ == "__main__":
    scratch = ScratchHome(Path(os.environ["KITH_HOME"]), Path.home(), web=None)
    with ScriptedModel() as scripted:
        print(json.dumps(exercise(scratch, scripted, sys.argv[1])))
