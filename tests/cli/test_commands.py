"""The commands, with no terminal."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import typer

from kith.cli import build
from kith.net.listen import listen
from tests.harness.kith import COMMAND, eventually, http_client
from tests.harness.model import DEFAULT_REPLY, Pause, call
from tests.harness.spending import set_price


@pytest.fixture
def added(home, model):
    home.json("model", "add", "scripted", "--url", model.url, "--model", "scripted")


def failure(done):
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    return line


def test_ask_continues_a_conversation_and_denies_what_needs_a_yes(added, home, model):
    first = home.json("ask", "my name is Jo")
    model.say(call("write_file", path="a.txt", content="x"), call("nothing")).say("I could not.")
    second = home.json("ask", "write", "--conversation", first["conversation"])

    assert (first["text"], second["text"]) == (DEFAULT_REPLY, "I could not.")
    assert [(s["tool"], s["status"]) for s in second["steps"]] == [
        ("write_file", "denied"),
        ("nothing", "failed"),
    ]
    assert "my name is Jo" in model.last_prompt
    assert home.path.stat().st_mode & 0o777 == 0o700


def test_a_reply_cannot_steer_the_terminal(added, home, model):
    model.say("safe\x1b[2J\rtext")
    assert home.run("ask", "-", typed="hi").stdout == "safe\ufffd[2J\ufffdtext\n"


def test_chat_reads_lines_from_a_pipe_as_one_conversation(added, home, model):
    assert home.run("chat", typed="one\n\ntwo\n").stdout == f"{DEFAULT_REPLY}\n" * 2
    assert len(model.requests[-1]["messages"]) == 4


def test_commands_use_a_running_server(kith, home):
    conversation = home.json("ask", "hi")["conversation"]
    assert len(kith.entries(conversation)) == 2
    assert kith.url in failure(home.run("start", "--no-browser"))
    assert f"{kith.url}/signin#link=" in home.run("--no-browser").stdout


def test_a_second_command_waits_for_the_first(added, home, model):
    pause = Pause()
    model.say(pause, "First.").say("Second.")
    with subprocess.Popen([*COMMAND, "ask", "one"], stdout=subprocess.PIPE) as first:
        assert pause.reached.wait(60)
        with subprocess.Popen([*COMMAND, "ask", "two"], stdout=subprocess.PIPE) as second:
            with pytest.raises(subprocess.TimeoutExpired):
                second.wait(2)
            pause.release()
            assert (first.stdout.read(), second.stdout.read()) == (b"First.\n", b"Second.\n")


def test_kith_opens_the_browser_with_a_link_that_signs_in(home, monkeypatch):
    opened = home.user / "opened"
    browser = home.write("browser", f'#!/bin/sh\nprintf %s "$1" > {opened}\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    with subprocess.Popen([*COMMAND, "--port", "0"]) as server:
        try:
            link = eventually(lambda: opened.exists() and opened.read_text())
            url, _, code = link.partition("/signin#link=")
            with http_client(url) as http:
                assert http.post("/api/sign-in", json={"link": code}).status_code == 204
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("config set approvals.mode never", "'ask', 'edits' or 'auto'"),
        ("config get timezon", "Did you mean timezone?"),
        ("model use nothing", "no model named 'nothing'"),
        ("model add a --url ftp://a --model b", "is not an address"),
        ("model add a --url localhost --model b --key-env KITH_TEST_UNSET", "not set"),
        ("model get nonsense", "is not a model"),
        ("ask hi --conversation gone", "no conversation 'gone'"),
        ("token create app --tool nothing", "no tool 'nothing'"),
        ("frobnicate", "No such command"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(home, command, says):
    assert says in failure(home.run(*command.split()))


def test_a_fix_names_the_command_that_was_typed(home, monkeypatch):
    monkeypatch.setenv("KITH_COMMAND", "python3 run.py")
    assert "python3 run.py config keys" in failure(home.run("config", "get", "xyz"))


@pytest.mark.parametrize("command", ["model", "help model"])
def test_asking_what_there_is_lists_the_commands(home, command):
    assert "remove" in home.run(*command.split()).stdout


def test_a_port_in_use_is_named(home):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in failure(home.run("start", "--port", port))


def test_a_wrong_value_stops_the_start_until_config_set_mends_it(home, tmp_path):
    home.path.mkdir()
    (home.path / "config.toml").write_text('timezone = "Mars"\nretired_key = 1\n')
    assert "kith config set timezone" in failure(home.run("start", "--port", 0))

    home.json("config", "set", "timezone", "Europe/Lisbon")
    assert home.json("config", "get", "timezone") == "Europe/Lisbon"
    with (tmp_path / "said").open("w") as said, home.process(stderr=said):
        pass
    assert "retired_key" in (tmp_path / "said").read_text()


def test_models_are_added_picked_tried_and_removed(added, home, model, monkeypatch):
    monkeypatch.setenv("THE_KEY", "sk-from-the-environment")
    home.json("model", "add", "b", "--url", model.url, "--model", "b", "--key-env", "THE_KEY")
    home.json("model", "use", "b")
    home.json("model", "remove", "scripted")

    assert [(row["name"], row["active"]) for row in home.json("model", "list")] == [("b", True)]
    assert home.json("model", "test", "b")["state"] == "done"
    assert model.seen[-1].headers["Authorization"] == "Bearer sk-from-the-environment"


def test_a_token_made_with_no_server_works_until_revoked(home):
    token = home.json("token", "create", "script", "--owner")["token"]
    with home.running() as kith, http_client(kith.url, token) as http:
        assert http.get("/api/tools").json() == home.json("tools", "list")
        home.json("token", "revoke", "script")
        assert http.get("/api/tools").status_code == 401


def test_doctor_changes_nothing(home):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in home.path.parent.rglob("*")}

    for _ in ("an empty home", "a used one"):
        before, done = contents(), home.run("doctor", "--json")
        assert '"check": "Databases", "ok": true' in done.stdout
        assert contents() == before
        home.json("ask", "what time is it")


def test_doctor_gives_the_fix_for_each_fault(home, dead_url):
    home.json("model", "add", "dead", "--url", dead_url, "--model", "x")
    with closing(sqlite3.connect(home.path / "accounts.db")) as db, db:
        db.execute("UPDATE formats SET version = 99")
    done = home.run("doctor")

    assert "Databases" in failure(done)
    assert "Upgrade Kith" in done.stdout
    assert "Start its server" in done.stdout


def test_the_manual_names_every_command():
    page = (Path(__file__).parents[2] / "docs" / "terminal.md").read_text("utf-8")
    named = set()
    for name, cell in re.findall(r"(?m)^\| `kith (\w+)(.*?) \| ", page):
        named |= {name, *(f"{name} {word}" for word in re.findall(r"(?:^ |, `)([a-z]+)", cell))}
        named |= set(re.findall(r"`kith (\w+)", cell))

    commands = typer.main.get_command(build()).commands
    inner = {
        f"{name} {each}" for name in commands for each in vars(commands[name]).get("commands", ())
    }
    assert "model withdraw" in inner
    assert {*commands, *inner} - named == set()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("model use nope --job x", "'--job': 'x' is not one of 'talking'"),
        ("usage --days x", "an integer. See: kith --help"),
    ],
)
def test_a_wrong_argument_is_told_in_plain_sentences(home, typed, said):
    assert said in failure(home.run(*typed.split()))


def test_with_no_terminal_a_costly_model_test_needs_yes(kith, home, model):
    set_price(kith, "scripted", 30, 150)
    refusal = failure(home.run("model", "test", "scripted"))

    assert re.search(r"for about \$\d.*kith model test scripted --yes$", refusal)
    assert model.requests == []
    assert home.json("model", "test", "scripted", "--yes")["asked"] == 30

    set_price(kith, "scripted", 0.1, 0.1)
    assert home.json("model", "test", "scripted")["asked"] == 30
