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
    controlled = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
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
