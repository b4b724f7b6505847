"""The embedded engine, with the real starter model."""

import subprocess
import sys

import httpx2
import psutil
import pytest

from tests.harness.kith import eventually, http_client

QUESTION = "What is the capital of France?"
BYTES_A_TOKEN = 30 * 2 * 192 * 2  # of computed state: layers, key and value, width, float16


def engine_of(kith):
    [engine] = psutil.Process(kith.process.pid).children()
    return engine


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_kith_ask_gets_a_real_answer_from_an_attached_file(starter, home):
    home.write("lease.txt", "Flat lease\nThe lease ends on 31 March 2028.\nRent is 950 a month.\n")
    assert "March" in home.json("ask", "When does the lease end? @lease.txt")["text"]


def test_the_engine_is_private_restarts_when_killed_and_dies_with_the_server(starter, home):
    with home.process() as kith:
        assert "Paris" in kith.ask(QUESTION).text
        row = kith.get("/api/models")["models"][0]
        assert (row["tools"], row["window"]) == (False, 8192)

        engine = engine_of(kith)
        [port] = [c.laddr for c in engine.net_connections() if c.status == psutil.CONN_LISTEN]
        assert port.ip == "127.0.0.1"
        with http_client(f"http://127.0.0.1:{port.port}") as stranger:
            assert stranger.post("/v1/chat/completions", json={}).status_code == 401

        engine.kill()
        assert "Paris" in kith.ask(QUESTION).text

        engine = engine_of(kith)
        kith.process.kill()
        eventually(lambda: is_gone(engine))


def test_the_prefix_is_restored_after_a_restart_and_holds_nothing_else(starter, home):
    home.json("ask", f"{QUESTION} Answer in one word.")
    [state] = (home.path / "engine").glob("prefix-*")
    saved = state.stat()

    with home.running() as kith:
        usage = kith.ask("Say hello.").entries("reply")[0]["usage"]
    assert 0 < usage["input"] - usage["cached"] < 50 < usage["cached"]
    assert (state.stat().st_mtime_ns, state.stat().st_size) == (saved.st_mtime_ns, saved.st_size)

    state.unlink()
    with home.running() as kith:
        kith.call("POST", "/api/models/warm")
    assert state.stat().st_size == saved.st_size, "the same size with no conversation at all"


def test_a_model_whose_template_takes_tools_gets_them_in_its_kept_prefix(starter, home):
    template = """
        {%- for tool in tools or [] %}{{ tool | tojson }}{% endfor %}
        {%- for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content or "" }}
        {%- for call in message.tool_calls or [] %}<tool_call>{"name": "{{ call.function.name }}",
        "arguments": {{ call.function.arguments | tojson }}}</tool_call>{% endfor %}<|im_end|>
        {% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"""
    file = home.user / "with-tools.gguf"
    rewrite = [sys.executable, "-m", "gguf.scripts.gguf_new_metadata", starter, file]
    subprocess.run([*rewrite, "--chat-template", template], check=True, capture_output=True)
    home.json("model", "get", file)

    with home.running() as kith:
        assert kith.call("POST", "/api/models/with-tools/test")["tools"] is True
    [state] = (home.path / "engine").glob("prefix-*")
    assert state.stat().st_size > 300 * BYTES_A_TOKEN, "the rules alone are under 150 tokens"


def test_a_call_with_other_rules_costs_the_next_turn_neither_prefix_nor_history(starter, home):
    def computed(told):
        usage = told.entries("reply")[0]["usage"]
        return usage["input"] - usage["cached"]

    with home.running() as kith:
        first = kith.ask("I like plums. " * 90 + f"{QUESTION} Answer in one word.")
        [state] = (home.path / "engine").glob("prefix-*")
        saved, later = state.read_bytes(), []
        for conversation in (first.conversation, None):
            kith.call("POST", "/api/models/starter/test")
            later.append(computed(kith.ask("And of Spain? Answer in one word.", conversation)))

    assert max(later) < 60 < 300 < computed(first)
    assert state.read_bytes() == saved


def test_a_second_embedded_model_neither_ends_a_reply_nor_takes_its_saved_prefix(starter, home):
    (other := home.user / "other.gguf").symlink_to(starter)
    home.json("model", "get", other)
    with home.process() as kith:
        body = {"text": "Write a very long story about a fox."}
        with kith.http.stream("POST", "/api/chat/turns/stream", json=body) as response:
            events = (event.json() for event in httpx2.EventSource(response))
            next(event for event in events if event["type"] == "written")
            (writer := engine_of(kith)).suspend()  # so that its reply is surely under way
            try:
                kith.call("POST", "/api/models/starter/use")
                kith.call("POST", "/api/models/warm")
                assert not is_gone(writer)
            finally:
                writer.kill()
    assert len(list((home.path / "engine").glob("prefix-*"))) == 2


def test_a_model_stays_loaded_beside_another_only_while_it_has_a_job(starter, home, monkeypatch):
    monkeypatch.setattr("kith.models.engines.BEYOND_WEIGHTS", 0)
    with home.running() as kith:
        before = set(psutil.Process().children())
        loaded = []
        for name in ("one", "two", "three"):
            (file := home.user / f"{name}.gguf").symlink_to(starter)
            home.json("model", "get", file)
            kith.call("POST", "/api/models/one/use", {"job": "background"})
            kith.call("POST", "/api/models/warm")
            loaded.append(set(psutil.Process().children()) - before)

    one, with_two, with_three = loaded
    assert (with_two & with_three, len(with_two), len(with_three)) == (one, 2, 2)


def test_an_idle_engine_gives_its_memory_back(starter, home):
    home.json("config", "set", "model.idle", 1)
    with home.process() as kith:
        kith.call("POST", "/api/models/warm")
        eventually(lambda: not psutil.Process(kith.process.pid).children())
        assert "Paris" in kith.ask(QUESTION).text


@pytest.fixture
def hollow_model(home):
    file = home.write("hollow.gguf", b"GGUF" + bytes(100))
    home.json("model", "get", file)
    return file


def test_a_missing_system_library_is_named_with_its_package(hollow_model, home, monkeypatch):
    message = "libgomp.so.1: cannot open shared object file: No such file or directory"
    shadow = home.write("shadow/xllamacpp.py", f"raise ImportError({message!r})")
    monkeypatch.setenv("PYTHONPATH", str(shadow.parent))

    assert "apt install libgomp1" in home.run("ask", "hi").stderr
    assert "apt install libgomp1" in home.run("doctor").stdout


def test_a_damaged_or_missing_model_file_is_named(hollow_model, home):
    assert "may be damaged" in home.run("ask", "hi").stderr
    hollow_model.unlink()
    assert "hollow.gguf cannot be opened" in home.run("ask", "hi").stderr
