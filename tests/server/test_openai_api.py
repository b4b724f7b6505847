"""/v1, through OpenAI's own client."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import openai
import pytest

from tests.harness.kith import eventually
from tests.harness.model import CUT, DEFAULT_REPLY, Pause, call


def client_for(kith, **token):
    return openai.OpenAI(base_url=f"{kith.url}/v1", api_key=kith.token(**token))


@pytest.fixture
def owner(kith):
    return client_for(kith, owner=True)


def complete(client, *texts, name=None, **options):
    roles = ("user", "assistant")
    messages = [{"role": roles[n % 2], "content": text} for n, text in enumerate(texts)]
    headers = {"X-Kith-Conversation": name} if name else {}
    return client.chat.completions.create(
        model="kith", messages=messages, extra_headers=headers, **options
    )


def test_a_whole_answer_joins_the_turns_replies_and_usage(owner, model):
    model.say("Let me look.", call("get_time")).say("Noon.")
    answer = complete(owner, "hi", temperature=0)

    assert [listed.id for listed in owner.models.list()] == ["kith"]
    assert answer.choices[0].message.content == "Let me look.\n\nNoon."
    assert (answer.choices[0].finish_reason, answer.usage.completion_tokens) == ("stop", 3)


def test_a_streamed_answer_comes_word_by_word(owner, model):
    model.say("One ", "two")
    *words, last, usage = complete(owner, "hi", stream=True, stream_options={"include_usage": True})

    assert [chunk.choices[0].delta.content for chunk in words] == ["One ", "two"]
    assert (words[0].choices[0].delta.role, last.choices[0].finish_reason) == ("assistant", "stop")
    assert usage.usage.completion_tokens == 2


def test_a_direct_request_is_streamed_too(owner):
    assert "It's" in next(complete(owner, "what time is it", stream=True)).choices[0].delta.content


def test_without_a_name_the_clients_history_is_used_and_not_kept(owner, kith, model, home):
    complete(owner, "I am Jo", "Hello Jo", "who am I?")

    assert [m["role"] for m in model.requests[0]["messages"][1:]] == ["user", "assistant", "user"]
    assert kith.get("/api/chat/conversations") == []
    assert not home.files_holding("Hello Jo")


def test_a_name_continues_a_conversation_that_is_private_to_its_key(owner, kith, model):
    complete(owner, "my canary is yellow", name="notes")
    complete(owner, "ignored", "ignored", "what colour?", name="notes")
    assert "yellow" in model.last_prompt
    assert "ignored" not in model.last_prompt

    complete(client_for(kith), "what colour?", name="notes")
    assert "yellow" not in model.last_prompt


def test_messages_sent_at_once_to_one_name_take_turns(owner, model):
    with ThreadPoolExecutor(4) as callers:
        list(callers.map(lambda n: complete(owner, f"number {n}", name="busy"), range(4)))
    assert [len(request["messages"]) for request in model.requests] == [2, 4, 6, 8]


def test_an_app_has_no_tools_and_learns_nothing_of_the_person(kith, model, home):
    kith.set("name", "Josephine")
    kith.ask("my canary")
    home.write("diary.txt", "canary")
    model.say(call("read_file", path="diary.txt"), call("search_history", query="my"))
    complete(client_for(kith), "read @diary.txt")

    assert "tools" not in model.requests[-1]
    assert "canary" not in model.last_prompt
    assert "Josephine" not in model.last_prompt


def test_an_app_with_the_search_tool_still_finds_nothing_of_the_persons(kith, model):
    kith.ask("my canary")
    model.say(call("search_history", query="my"))
    complete(client_for(kith, tools=["search_history"]), "search")
    assert "Nothing was found" in model.last_prompt


def test_the_owner_cannot_speak_into_an_apps_conversation(kith):
    complete(client_for(kith), "hi", name="shared")
    [conversation] = kith.get("/api/chat/conversations")
    body = {"text": "my secret", "conversation": conversation["id"]}
    assert kith.http.post("/api/chat/turns", json=body).status_code == 403


def test_a_call_that_needs_a_yes_goes_to_open_screens_or_is_denied(kith, model, home):
    kith.set("approvals.mode", "auto")
    app, write = client_for(kith, tools=["write_file"]), call("write_file", path="a", content="x")
    model.say(write)
    complete(app, "write")
    assert "denied" in model.last_prompt
    assert not (home.workspace / "a").exists()

    model.say(write)
    with kith.screen() as events, ThreadPoolExecutor() as caller:
        next(events)
        answer = caller.submit(complete, app, "write")
        kith.answer(kith.waiting_step(), "once")
        assert answer.result().choices[0].message.content == DEFAULT_REPLY
    assert (home.workspace / "a").read_text() == "x"


@pytest.mark.parametrize("stream", [False, True])
def test_a_failure_before_the_first_word_is_an_http_error_and_is_not_resent(owner, model, stream):
    model.refuse(500, "out of memory", {"x-should-retry": "false"})
    with pytest.raises(openai.InternalServerError, match="out of memory"):
        complete(owner, "hi", stream=stream)
    assert len(model.requests) == 1


def test_a_failure_in_mid_stream_is_an_error_too(owner, model):
    model.say("Half", CUT)
    with pytest.raises(openai.APIError, match="cut off"):
        list(complete(owner, "hi", stream=True))


def test_leaving_a_named_conversation_does_not_stop_its_reply(owner, kith, model):
    pause = Pause()
    model.say("Half", pause, " and whole")
    complete(owner, "hi", name="kept", stream=True).close()
    [conversation] = kith.get("/api/chat/conversations")
    pause.release()
    eventually(lambda: kith.entries(conversation["id"])[-1]["text"] == "Half and whole")


@pytest.mark.parametrize(
    "messages",
    [
        [],
        [{"role": "system", "content": "only rules"}],
        [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:,"}}]}],
    ],
)
def test_a_request_that_kith_cannot_read_is_a_400(owner, messages):
    with pytest.raises(openai.BadRequestError):
        owner.chat.completions.create(model="kith", messages=messages)


def test_revoking_a_token_stops_its_turn_and_shuts_it_out(owner, kith, model):
    pause = Pause()
    model.say(pause)
    with ThreadPoolExecutor() as caller:
        answer = caller.submit(complete, owner, "hi", name="running")
        assert pause.reached.wait(30)
        kith.call("DELETE", f"/api/access/tokens/{kith.get('/api/access/tokens')[0]['id']}")
        assert "stopped" in str(answer.exception())
    with pytest.raises(openai.AuthenticationError):
        owner.models.list()


def test_hanging_up_on_a_one_off_call_stops_it(owner, kith, model):
    model.say(call("write_file", path="a", content="x"))
    with kith.screen() as events:
        next(events)
        with pytest.raises(openai.APITimeoutError):
            complete(owner.with_options(max_retries=0, timeout=2), "write")
        assert model.requests
        eventually(lambda: not kith.get("/api/chat/approvals"))


def test_a_one_off_call_is_erased_when_its_day_is_up(owner, home, monkeypatch):
    for module in ("kith.server.openai_api", "kith.features.chat.jobs"):
        monkeypatch.setattr(f"{module}.UNLISTED_LIFE", timedelta(0))
    complete(owner, "kept in a name", name="named")
    complete(owner, "zanzibarq")

    eventually(lambda: not home.files_holding("zanzibarq"))
    assert home.files_holding("kept in a name")


def test_a_stored_key_in_a_clients_history_is_blanked(owner, kith, model):
    kith.use(model, key="sk-canary-0123456789")
    complete(owner, "it is sk-canary-0123456789", "noted", "what is it?")
    assert "canary" not in model.last_prompt


def test_a_long_wait_keeps_the_stream_alive(kith, model, monkeypatch):
    monkeypatch.setattr("kith.server.openai_answer.QUIET_SECONDS", 0.05)
    pause = Pause()
    model.say(pause, "At last.")
    body = {"model": "kith", "stream": True, "messages": [{"role": "user", "content": "hi"}]}
    with kith.http.stream("POST", "/v1/chat/completions", json=body) as response:
        lines = response.iter_lines()
        assert next(lines) == ": working"
        pause.release()
        assert "At last." in "".join(lines)
