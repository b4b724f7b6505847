"""Whole turns with each provider's format, through the real app."""

import json
from collections import deque

import pytest

from kith.models.providers import PROVIDERS
from tests.harness.formats import check_request
from tests.harness.model import DEFAULT_REPLY, Pause

KEY = "a-key-0123456789abcdef"
THOUGHT = {"type": "thinking", "thinking": "The clock.", "signature": "c2ln"}
REASONED = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "ZW5j"}
RAW = '{"error": {"message": "input length and `max_tokens` exceed context limit"}}'
SIGNED = {"google": {"thought_signature": "c2ln"}}


def claude(*blocks, stop="end_turn"):
    usage = {"input_tokens": 5, "cache_read_input_tokens": 300, "cache_creation_input_tokens": 20}
    events = [{"type": "message_start", "message": {"content": [], "usage": usage}}]
    for index, (block, deltas) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
    ending = {"delta": {"stop_reason": stop}, "usage": {"output_tokens": 7}}
    return [*events, {"type": "message_delta", **ending}, {"type": "message_stop"}]


def gpt(*items):
    done = {"status": "completed", "output": list(items)}
    return [{"type": "response.completed", "response": done}]


def chat(*deltas):
    ending = {"choices": [{"delta": {}, "finish_reason": "stop"}]}
    return [*({"choices": [{"delta": delta}]} for delta in deltas), ending]


def chat_call(**more):
    return {
        "tool_calls": [{"index": 0, "function": {"name": "get_time", "arguments": "{}"}, **more}]
    }


CLAUDE_CALLS = claude(
    (
        {"type": "thinking", "thinking": "", "signature": ""},
        [{"thinking": "The "}, {"thinking": "clock."}, {"signature": "c2ln"}],
    ),
    ({"type": "redacted_thinking", "data": "aGlk"}, []),
    ({"type": "text", "text": ""}, []),
    (
        {"type": "tool_use", "id": "toolu_1", "name": "get_time", "input": {}},
        [{"partial_json": '{"zone": '}, {"partial_json": '"UTC"}'}],
    ),
    stop="tool_use",
)
SAYS = {
    "anthropic": claude(({"type": "text", "text": ""}, [{"text": "Noon."}])),
    "responses": [{"type": "response.output_text.delta", "delta": "Noon."}, *gpt()],
    "openai": chat({"content": "Noon."}),
}


class Service:
    """A provider at its real address, on the stand-in web. An answer is events, or a refusal."""

    def __init__(self, home, web, name, monkeypatch):
        self.row = next(row for row in PROVIDERS if row.name == name)
        self.answers, self.requests, self.headers = deque(), [], []
        path = {"anthropic": "messages", "responses": "responses"}.get(self.row.api)
        web.serve(f"{self.row.url}/{path or 'chat/completions'}", self._respond)
        monkeypatch.setenv("THE_KEY", KEY)
        home.json("model", "add", name, "--provider", name, "--model", "m", "--key-env", "THE_KEY")

    def _respond(self, exchange):
        self.requests.append(json.loads(exchange.body))
        self.headers.append(exchange.headers)
        answer = self.answers.popleft() if self.answers else SAYS[self.row.api]
        if isinstance(answer, tuple):
            return exchange.answer({"error": {"message": answer[1]}}, answer[0])
        body = "".join(f"data: {json.dumps(event)}\n\n" for event in answer).encode()
        return exchange.answer(body, headers={"Content-Type": "text/event-stream"})


@pytest.fixture
def use(kith, home, web, monkeypatch):
    def provider(name, *answers):
        service = Service(home, web, name, monkeypatch)
        service.answers += answers
        kith.call("POST", f"/api/models/{name}/use")
        return service

    return provider


@pytest.mark.parametrize("name", [row.name for row in PROVIDERS if row.is_cloud])
def test_each_provider_gets_a_valid_request_and_its_key(kith, use, name):
    service = use(name)
    assert kith.ask("hello").text == "Noon."

    check_request(service.row.api, service.requests[0])
    sent = service.headers[0]
    expected = (None, KEY) if name == "anthropic" else (f"Bearer {KEY}", None)
    assert (sent["Authorization"], sent["x-api-key"]) == expected
    assert name != "mistral" or "stream_options" not in service.requests[0]


def test_signed_thinking_goes_back_unchanged_and_the_prompt_is_cached(kith, use, web):
    about = {"id": "m", "max_input_tokens": 200_000, "max_tokens": 64_000}
    web.serve("https://api.anthropic.com/v1/models/m", about)
    service = use("anthropic", CLAUDE_CALLS)
    told = kith.ask("hello")

    _, made, results = (request := service.requests[1])["messages"]
    check_request("anthropic", request)
    assert made["content"] == [
        THOUGHT,
        {"type": "redacted_thinking", "data": "aGlk"},
        {"type": "tool_use", "id": "toolu_1", "name": "get_time", "input": {"zone": "UTC"}},
    ]
    assert "cache_control" in results["content"][-1]
    assert "cache_control" in request["system"][-1]
    assert (request["max_tokens"], kith.get("/api/models")["models"][-1]["window"]) == (
        32_000,
        200_000,
    )
    usage = told.entries("reply")[0]["usage"]
    assert (usage["input"], usage["output"], usage["cached"]) == (325, 7, 300)

    kith.ask("and later?", told.conversation)
    check_request("anthropic", service.requests[2])
    assert "c2ln" not in str(service.requests[2])


def test_signed_thinking_never_goes_to_another_model(kith, use):
    use("anthropic", CLAUDE_CALLS, (403, "No"))
    failed = kith.ask("hello")
    other = use("gemini")
    assert kith.retry(failed.conversation).text == "Noon."

    assert "c2ln" not in str(other.requests)
    assert "skip_thought_signature_validator" in str(other.requests[0]["messages"][2])


def test_thinking_that_is_no_longer_taken_is_left_out_once(kith, use):
    stale = (400, "messages.1.content.0: Invalid `signature` in `thinking` block")
    service = use("anthropic", CLAUDE_CALLS, stale)
    assert kith.ask("hello").text == "Noon."
    assert ["c2ln" in str(request) for request in service.requests] == [False, True, False]


def test_encrypted_reasoning_goes_back_and_nothing_is_stored(kith, use):
    made = {
        "type": "function_call",
        "id": "fc_1",
        "call_id": "c1",
        "name": "get_time",
        "arguments": "{}",
    }
    service = use("openai", gpt(REASONED, made))
    assert kith.ask("hello").statuses == ["done"]

    check_request("responses", request := service.requests[1])
    assert (request["input"][1:3], request["store"]) == ([REASONED, made], False)


@pytest.mark.parametrize(
    ("name", "deltas", "expected"),
    [
        ("gemini", [chat_call(extra_content=SIGNED)], json.dumps(SIGNED)),
        (
            "deepseek",
            [{"reasoning_content": "The "}, {"reasoning_content": "clock."}, chat_call()],
            '"reasoning_content": "The clock."',
        ),
        (
            "openrouter",
            [
                {"reasoning_details": [{"type": "reasoning.text", "index": 0, **piece}]}
                for piece in ({"text": "The "}, {"text": "clock."}, {"signature": "c2ln"})
            ]
            + [chat_call()],
            '[{"type": "reasoning.text", "index": 0, "text": "The clock.", "signature": "c2ln"}]',
        ),
    ],
)
def test_what_a_chat_provider_wants_back_goes_back(kith, use, name, deltas, expected):
    service = use(name, chat(*deltas))
    kith.ask("hello")
    assert expected in json.dumps(service.requests[1]["messages"][2])


def test_a_call_that_the_limit_cut_off_never_runs_and_poisons_nothing(kith, use):
    cut = {"type": "tool_use", "id": "toolu_1", "name": "get_time", "input": {}}
    service = use(
        "anthropic", claude((THOUGHT, []), (cut, [{"partial_json": '{"zo'}]), stop="max_tokens")
    )
    assert kith.ask("hello").statuses == ["failed"]
    check_request("anthropic", service.requests[1])


def test_reasoning_that_does_not_fit_is_left_out(kith, use):
    long = ({"type": "thinking", "thinking": "so then " * 30_000, "signature": "c2ln"}, [])
    made = ({"type": "tool_use", "id": "toolu_1", "name": "get_time", "input": {}}, [])
    service = use("anthropic", claude(long, made, stop="tool_use"))
    assert kith.ask("hello").text == "Noon."
    assert len(str(service.requests[1])) < 10_000


def test_deepseek_gets_the_reasoning_field_on_every_reply(kith, use):
    service = use("deepseek")
    kith.ask("more", kith.ask("hello").conversation)
    assert service.requests[1]["messages"][2]["reasoning_content"] == ""


@pytest.mark.parametrize("reason", ["error", "content_filter", "insufficient_system_resource"])
def test_a_reply_that_its_provider_gave_up_is_no_answer_and_runs_nothing(kith, use, reason):
    use("groq", [{"choices": [{"delta": chat_call(), "finish_reason": reason}]}])
    told = kith.ask("hello")
    assert (told.outcome, told.steps) == ("failed", [])


def test_a_model_that_takes_no_tools_is_asked_without(kith, use):
    service = use("groq", (400, "`tool calling` is not supported with this model"))
    assert (kith.ask("hello").text, "tools" in service.requests[1]) == ("Noon.", False)


def test_an_overload_inside_a_stream_is_tried_again(kith, use):
    use("anthropic", [{"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}}])
    assert kith.ask("hello").text == "Noon."


def test_a_busy_server_is_tried_again_as_it_asks_and_the_wait_is_shown(kith, model):
    model.refuse(429, "slow", {"Retry-After": "0"}).refuse(503, "busy", {"retry-after-ms": "1"})
    told = kith.ask("hello")
    waits = [event["text"] for event in told.events if event["type"] == "progress"]
    assert (told.text, [wait[-3:] for wait in waits]) == (DEFAULT_REPLY, ["0 s", "1 s"])


def test_a_reply_that_has_begun_is_never_sent_for_twice(kith, model):
    broken = [
        {"choices": [{"delta": {"content": "Half"}}]},
        {"error": {"code": 503, "message": "x"}},
    ]
    body = "".join(f"data: {json.dumps(event)}\n\n" for event in broken)
    model.send(body.encode(), content_type="text/event-stream")
    told = kith.ask("hello")
    assert (told.outcome, told.text, len(model.requests)) == ("failed", "Half", 1)


def test_stop_ends_the_wait_for_a_busy_server(kith, model):
    model.refuse(429, "slow", {"Retry-After": "50"}).say(Pause())
    with kith.screen(conversation := kith.begin("hello")) as events:
        next(event for event in events if event["type"] == "progress")
        kith.call("POST", f"/api/chat/conversations/{conversation}/stop")
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("status", "error", "headers", "code", "tries"),
    [
        (401, {"message": "invalid x-api-key"}, {}, "wrong_key", 1),
        (400, {"message": "Please pass a valid API key"}, {}, "wrong_key", 1),
        (402, {"message": "Insufficient Balance"}, {}, "no_credit", 1),
        (429, {"message": "Over your quota", "code": "insufficient_quota"}, {}, "no_credit", 1),
        (400, {"message": "Your credit balance is too low"}, {}, "no_credit", 1),
        (429, {"message": "slow"}, {"Retry-After": "0"}, "rate_limited", 3),
        (
            429,
            {"message": "slow"},
            {"Retry-After": "Sat, 01 Jan 2000 00:00:00 GMT"},
            "rate_limited",
            3,
        ),
        (429, {"message": "slow"}, {"Retry-After": "3600"}, "rate_limited", 1),
        (429, {"message": "slow", "details": [{"retryDelay": "90s"}]}, {}, "rate_limited", 1),
        (429, {"message": "Please try again in 75.5s"}, {}, "rate_limited", 1),
        (403, {"message": "Your team has used all available credits"}, {}, "no_credit", 1),
        (500, {"message": "broken"}, {"x-should-retry": "false"}, "model_failed", 1),
    ],
)
def test_each_failure_is_told_apart_and_the_message_is_kept(
    kith, model, status, error, headers, code, tries
):
    for _ in range(4):
        model.send({"error": error}, status, headers=headers)
    told = kith.ask("my words")

    assert (told.error["error"], len(model.requests)) == (code, tries)
    assert kith.entries(told.conversation)[0]["text"] == "my words"


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (429, {"message": "Request too large for m on tokens per min"}),
        (400, {"message": "Provider returned error", "metadata": {"raw": RAW}}),
    ],
)
def test_too_large_in_other_words_makes_the_request_smaller(kith, model, status, error):
    conversation = kith.ask("old words " * 2000).conversation
    model.send({"error": error}, status)
    assert kith.ask("hello", conversation).text == DEFAULT_REPLY
    assert len(str(model.requests[2])) < len(str(model.requests[1])) / 2
