"""What services report beside the answer, in the shapes that they document."""

import asyncio
import json
from typing import get_args

import httpx2
import pytest

from kith.agent.toolbox import USE_TOOL, unpack
from kith.core.entries import Call
from kith.core.prompt import Prompt, Speech
from kith.models.exchange import wire_for
from kith.models.failures import NoPictures, refusal
from kith.models.model import Endpoint
from kith.models.probe import abilities
from kith.models.settings import Api
from tests.harness.formats import check_request
from tests.harness.local_server import LocalServer


def listing(**more):
    return {"data": [{"id": "m", **more}]}


def studio(**more):
    return {"/v1/models": listing(owned_by="organization_owner"), "/api/v0/models": listing(**more)}


def probed(api, routes):
    async def ask(url):
        async with httpx2.AsyncClient(trust_env=False) as client:
            return await abilities(Endpoint(client, url, httpx2.Auth(), "It", "m", api=api))

    with LocalServer(
        lambda it: it.answer(routes.get(it.path), 200 if it.path in routes else 404)
    ) as at:
        return asyncio.run(ask(f"{at.origin}/v1"))


@pytest.mark.parametrize("sees", [True, False])
def test_each_server_is_asked_whether_its_model_sees(sees):
    props = {"default_generation_settings": {"n_ctx": 4096}, "modalities": {"vision": sees}}
    claude = {
        "id": "m",
        "max_input_tokens": 9,
        "capabilities": {"image_input": {"supported": sees}},
    }
    shown = {"capabilities": ["completion"] + ["vision"] * sees}
    for api, routes in (
        ("openai", {"/v1/models": listing(architecture={"input_modalities": ["image"] * sees})}),
        ("openai", {"/v1/models": listing(capabilities={"vision": sees})}),
        ("openai", {"/v1/models": listing(owned_by="llamacpp"), "/props": props}),
        ("openai", studio(type="vlm" if sees else "llm")),
        ("anthropic", {"/v1/models/m": claude}),
        ("ollama", {"/api/show": shown, "/api/ps": {"models": []}}),
    ):
        assert probed(api, routes).pictures is sees, routes


def test_a_server_that_does_not_say_leaves_it_open():
    assert probed("openai", {"/v1/models": listing(capabilities=["chat"])}).pictures is None


def test_lm_studio_gives_the_window_that_it_loaded_and_not_the_largest():
    largest = {"max_context_length": 131_072}
    assert probed("openai", studio(**largest, loaded_context_length=12_000)).window == 12_000
    assert probed("openai", studio(**largest)).window == 4096


@pytest.mark.parametrize(
    ("status", "said"),
    [
        (500, "image input is not supported - hint: you may need to provide the mmproj"),
        (400, "this model does not support image input"),
        (404, "No endpoints found that support image input"),
        (400, "Invalid content type. image_url is only supported by certain models."),
        (400, "m is not a multimodal model"),
    ],
)
def test_a_refusal_of_pictures_is_known_for_one(status, said):
    assert isinstance(refusal("It", status, json.dumps({"error": said}), {}), NoPictures)


def usage_of(api, answer):
    reader = wire_for(api).reader(Endpoint(None, "http://a.example/v1", None, "It"))
    return [*reader.read(json.dumps(answer)), *reader.finish()][-1].usage


def test_what_anthropic_wrote_to_its_cache_is_counted_apart():
    counts = {"input_tokens": 5, "cache_creation_input_tokens": 70, "cache_read_input_tokens": 900}
    used = usage_of("anthropic", {"type": "message", "stop_reason": "end_turn", "usage": counts})
    assert (used.input, used.stored, used.cached) == (975, 70, 900)


@pytest.mark.parametrize(
    ("reported", "cost"),
    [
        ({"cost": 0.25, "cost_details": {"upstream_inference_cost": 0.25}}, 0.25),
        ({"cost": 0.25, "is_byok": True, "cost_details": {"upstream_inference_cost": 5}}, 5.25),
        ({"cost": 0}, 0),
        ({"cost": {"total_cost": 1}}, None),
        ({}, None),
    ],
)
def test_a_cost_that_the_service_reports_is_kept(reported, cost):
    usage = {"prompt_tokens": 9, "prompt_tokens_details": {"cache_write_tokens": 4}, **reported}
    used = usage_of("openai", {"choices": [{"message": {"content": "a"}}], "usage": usage})
    assert (used.cost, used.stored) == (cost, 4)


@pytest.mark.parametrize("api", get_args(Api))
def test_a_limit_on_the_answer_is_sent_in_each_format(api):
    at = Endpoint(None, "http://a.example/v1", None, "", api=api)
    body = wire_for(api).request(at, Prompt("", history=(Speech("user", "a"),), longest=77))
    check_request(api, body | {"model": "m", "stream": True})
    assert 77 in (*body.values(), body.get("options", {}).get("num_predict"))


def test_gemini_gives_a_late_tools_arguments_as_text():
    at = Endpoint(None, "https://generativelanguage.googleapis.com/v1beta/openai", None, "")
    [tool] = wire_for("openai").request(at, Prompt("", (USE_TOOL,)))["tools"]
    assert tool["function"].parameters["properties"]["arguments"]["type"] == "string"

    made = json.dumps({"name": "get_time", "arguments": '{"zone": "UTC"}'})
    assert unpack(Call(id="", name="use_tool", arguments=made)) == ("get_time", {"zone": "UTC"})
