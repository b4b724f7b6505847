"""The commands, in a real terminal."""

import os
import select
import subprocess
from contextlib import contextmanager

import pytest

from tests.harness.kith import COMMAND
from tests.harness.model import DEFAULT_REPLY, Pause, call

pty = pytest.importorskip("pty", reason="needs a Unix terminal")


class Terminal:
    def __init__(self, screen, process):
        self._screen, self.process, self._unread = screen, process, ""

    def after(self, awaited, typed=""):
        """Wait for some text, type, and give what was shown before that text."""
        while awaited not in self._unread:
            assert select.select([self._screen], [], [], 60)[0], self._unread
            self._unread += os.read(self._screen, 65536).decode(errors="replace")
        before, _, self._unread = self._unread.partition(awaited)
        os.write(self._screen, typed.encode())
        return before


@contextmanager
def terminal(*arguments):
    screen, line = pty.openpty()
    controlled = (  # tests that a shell began with & would pass on that Ctrl+C is ignored
        "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); "
        "os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    )
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = [COMMAND[0], "-c", controlled, *COMMAND, *arguments]
    with subprocess.Popen(command, stdin=line, env=env) as process:
        try:
            yield Terminal(screen, process)
        finally:
            process.kill()
            os.close(screen)
            os.close(line)


@pytest.mark.parametrize(("typed", "content"), [("y\n", "new\n"), ("\n", "old\n")])
def test_ask_shows_the_diff_and_takes_y_or_n(kith, model, home, typed, content):
    file = home.write("a.txt", "old\n")
    model.say(call("write_file", path="a.txt", content="new\n"))
    with terminal("ask", "change it") as session:
        shown = session.after("Change a.txt? [y/N", typed)
        assert session.process.wait(60) == 0

    assert "-old" in shown
    assert "+new" in shown
    assert file.read_text() == content


def test_chat_offers_a_model_and_then_answers_the_waiting_message(home, model):
    with terminal("chat") as session:
        session.after("you", "hello there\r")
        offer = session.after("Which one?", "5\n")
        session.after("Address", f"{model.url}\n")
        session.after("Key, if it needs one: ", "\n")
        session.after("Which one?", "\n")
        session.after(DEFAULT_REPLY)
        session.after("you", "\x04")
        assert session.process.wait(60) == 0

    assert "fits this computer" in offer
    assert model.last_prompt.count("hello there") == 1


def test_ctrl_c_stops_the_reply_and_the_chat_goes_on(kith, model):
    model.say("Slowly", Pause())
    with terminal("chat") as session:
        session.after("you", "one\r")
        session.after("Slowly", "\x03")
        session.after("Stopped.")
        session.after("you", "two\r")
        session.after(DEFAULT_REPLY)

    [conversation] = kith.get("/api/chat/conversations")
    assert kith.entries(conversation["id"])[1]["state"] == "stopped"


def test_a_command_is_shown_whole_and_always_is_one_key(kith, model, home):
    model.say(call("run_command", command="echo a\n\x1b[2Kecho b", host=True, reason="To check"))
    with terminal("ask", "check") as session:
        shown = session.after("a for always] ", "a\n")
        assert session.process.wait(60) == 0

    for part in (
        "│ echo a",
        "│ \ufffd[2Kecho b",
        "reason, unchecked: To check",
        str(home.workspace),
    ):
        assert part in shown
    assert len(kith.get("/api/safety/rules")) == 1


def test_a_critical_call_asks_for_the_pin_unseen(kith, model, home):
    home.run("pin", "set", typed="4821\n")
    model.say(call("change_setting", key="theme", value="day"))
    with terminal("ask", "brighter") as session:
        session.after("[y/N] ", "y\n")
        session.after("Enter for no: ", "1111\n")
        assert "That PIN is wrong" in session.after("Enter for no: ", "4821\n")
        assert "4821" not in session.after(DEFAULT_REPLY)
    assert kith.get("/api/settings/theme")["value"] == "day"


def test_a_mistyped_answer_asks_again_and_one_from_another_screen_moves_on(kith, model, sandbox):
    model.say(call("run_command", command="echo oops; touch made; exit 3"))
    with terminal("ask", "go") as session:
        session.after("a for always] ", "yy\n")
        session.after("a for always] ")
        kith.answer(kith.waiting_step(), "once")
        shown = session.after(DEFAULT_REPLY)

    for part in ("on another screen", "✗ Run echo", "│ oops", "Exit code 3.", "created made"):
        assert part in shown


def test_chat_completes_a_command(kith, model):
    with terminal("chat") as session:
        session.after("you", "/too")
        session.after("List the tools", "\t")
        session.after("ls", "\r")
        session.after("Get the weather")
    assert model.requests == []


def test_a_message_typed_during_a_reply_steers_it_and_approvals_still_work(kith, model, home):
    model.say("Slowly", Pause()).say(call("write_file", path="a.txt", content="x"))
    with terminal("chat") as session:
        session.after("you", "one\r")
        session.after("Slowly", "in French\r")
        assert "in French" not in session.after("you")
        shown = session.after("[y/N", "y\n") + session.after(DEFAULT_REPLY)
        shown += session.after("you", "\x04")
        assert session.process.wait(60) == 0

    [conversation] = kith.get("/api/chat/conversations")
    _, first, steering, *_ = kith.entries(conversation["id"])
    assert (first["state"], steering["text"], steering["steers"]) == ("stopped", "in French", True)
    assert "stopped" not in shown.lower()
    assert (home.workspace / "a.txt").read_text() == "x"


def test_a_command_typed_during_a_reply_waits_and_a_refusal_ends_nothing(kith, model):
    model.say("Slowly", pause := Pause(), "and surely")
    with terminal("chat") as session:
        session.after("you", "one\r")
        session.after("Slowly", "/compcat\r")
        session.after("still replying", "/new two\r")
        session.after("That waits")
        pause.release()
        session.after("and surely")
        session.after("A new conversation begins.")
        session.after(DEFAULT_REPLY)
    assert [each["title"] for each in kith.get("/api/chat/conversations")] == ["two", "one"]
