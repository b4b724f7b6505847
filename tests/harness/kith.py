"""A scratch home, and a real Kith running on it: in a thread, as a process, or as a command."""

import json
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2

from kith.app.features import FEATURES
from kith.app.serving import Server
from kith.net.listen import listen
from kith.settings.config import Config
from kith.store.home import Home
from kith.store.lock import HomeLock

COMMAND = [sys.executable, "-m", "kith"]


def eventually(probe, seconds=30):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def http_client(url, token=None):
    return httpx2.Client(
        base_url=url,
        headers={"Authorization": f"Bearer {token}"} if token else {},
        timeout=300,
        trust_env=False,
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )


@dataclass
class Told:
    """A turn, as a listener who heard all its events knows it."""

    events: list

    @property
    def conversation(self):
        return self.events[0]["conversation"]

    @property
    def outcome(self):
        return self.events[-1]["outcome"]

    def entries(self, kind):
        latest = {e["entry"]["id"]: e["entry"] for e in self.events if e["type"] == "saved"}
        return [entry for entry in latest.values() if entry["kind"] == kind]

    @property
    def text(self):
        return "".join(reply["text"] for reply in self.entries("reply"))

    @property
    def steps(self):
        return self.entries("step")

    @property
    def statuses(self):
        return [step["status"] for step in self.steps]

    @property
    def asked(self):
        saved = [event["entry"] for event in self.events if event["type"] == "saved"]
        return [entry for entry in saved if entry.get("status") == "waiting"]

    @property
    def error(self):
        return next((notice for notice in self.entries("notice") if notice["error"]), None)


class Kith:
    """A running server, spoken to as its owner."""

    def __init__(self, address, process=None):
        self.url, self.process = address.url, process
        self.port = int(self.url.rpartition(":")[2])
        self.http = http_client(self.url, address.token)

    def call(self, method, path, body=None, **query):
        response = self.http.request(method, path, json=body, params=query or None)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.call("GET", path, **query)

    def set(self, key, value):
        self.call("PUT", f"/api/settings/{key}", {"value": value})

    def use(self, model, name="scripted", **more):
        body = {"name": name, "url": model.url, "model": "scripted", **more}
        self.call("POST", "/api/models", body)
        self.call("POST", f"/api/models/{name}/use")

    def link(self):
        return self.url + self.call("POST", "/api/access/link")["path"]

    def token(self, name="script", **more):
        return self.call("POST", "/api/access/tokens", {"name": name, **more})["token"]

    def begin(self, text, conversation=None):
        """Send a message without waiting for the reply. Gives the conversation."""
        body = {"text": text, "conversation": conversation}
        return self.call("POST", "/api/chat/turns", body)["conversation"]

    def ask(self, text, conversation=None, answers=(), **options):
        """One whole turn. Approvals get `answers` in order and then a no, or `answers(step)`."""
        body = {"text": text, "conversation": conversation, **options}
        return self._follow("/api/chat/turns/stream", body, answers)

    def branch(self, turn, **changes):
        """Begin another version of a turn, and give the conversation's entries once it is over."""
        begun = self.call("POST", f"/api/chat/turns/{turn}/versions", changes)
        return self.settled(begun["conversation"])

    def settled(self, conversation):
        """The conversation's entries, once its last turn has its answer or has failed."""

        def entries_if_over():
            entries = self.entries(conversation)
            last = next(entry for entry in reversed(entries) if entry["kind"] != "summary")
            is_answer = last.get("state") == "done" and not last["unbacked"]
            return entries if is_answer or last.get("error") else None

        return eventually(entries_if_over)

    def retry(self, conversation):
        return self._follow(f"/api/chat/conversations/{conversation}/retry/stream", {}, ())

    def entries(self, conversation):
        return self.get(f"/api/chat/conversations/{conversation}/entries")["entries"]

    def waiting_step(self):
        return eventually(lambda: self.get("/api/chat/approvals"))[0]

    def answer(self, step, answer):
        self.call("POST", f"/api/chat/approvals/{step['approval']['id']}", {"answer": answer})

    def undo(self, step, undone=True, **more):
        return self.call("PUT", f"/api/chat/steps/{step['id']}/undone", {"undone": undone, **more})

    @contextmanager
    def browser(self):
        """A client that is signed in as a browser is."""
        with http_client(self.url) as client:
            code = self.link().partition("#link=")[2]
            assert client.post("/api/sign-in", json={"link": code}).is_success
            yield client

    @contextmanager
    def screen(self, conversation=None):
        """An open tab: gives its events, beginning with the snapshot."""
        query = {"conversation": conversation} if conversation else None
        with self.http.stream("GET", "/api/events", params=query) as response:
            yield (event.json() for event in httpx2.EventSource(response))

    def _follow(self, path, body, answers):
        events, left = [], iter(() if callable(answers) else answers)
        with self.http.stream("POST", path, json=body) as response:
            assert response.is_success, response.read()
            for event in httpx2.EventSource(response, max_event_size=None):
                events.append(event := event.json())
                if event["type"] == "saved" and event["entry"].get("status") == "waiting":
                    step = event["entry"]
                    self.answer(step, answers(step) if callable(answers) else next(left, "no"))
        return Told(events)


class ScratchHome:
    def __init__(self, path, user, web):
        self.path, self.user, self.web = path, user, web
        self.workspace = user / "Kith"
        self.workspace.mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        """Put a file in the workspace."""
        path = self.workspace / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def files_holding(self, text):
        files = [path for path in self.path.rglob("*") if path.is_file()]
        # Another process reads them: closing a database here would drop this one's locks on it.
        script = "import sys; [print(f) for f in sys.argv[2:] if sys.argv[1].encode() in open(f, 'rb').read()]"  # noqa: E501
        return subprocess.check_output([sys.executable, "-c", script, text, *files]).split()

    @contextmanager
    def running(self, port=0, features=FEATURES):
        """The real server, in a thread of this process."""
        home = Home(self.path)
        home.create()
        lock = HomeLock(home)
        assert lock.take()
        listener = listen("127.0.0.1", port)
        server = Server(Config(home), features, listener, lasting=True, network=self.web.network)
        try:
            with server.in_thread() as address, (kith := Kith(address)).http:
                lock.announce(address)
                yield kith
        finally:
            lock.release()

    @contextmanager
    def process(self, port=0, python_options=(), stderr=subprocess.DEVNULL):
        """`kith start` as its own process, which a test may kill."""
        command = [COMMAND[0], *python_options, *COMMAND[1:], "start", f"--port={port}"]
        with subprocess.Popen(
            [*command, "--no-browser"], stdout=subprocess.PIPE, stderr=stderr
        ) as process:
            try:
                assert b"running" in process.stdout.readline()
                with (kith := Kith(HomeLock(Home(self.path)).announced(), process)).http:
                    yield kith
            finally:
                process.terminate()

    def run(self, *arguments, typed=""):
        """A `kith` command with no terminal."""
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=600)

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)
