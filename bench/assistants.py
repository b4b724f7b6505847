"""Set up, start and talk to each assistant through its public interface, in a scratch HOME."""

import json
import os
import secrets
import shutil
import signal
import subprocess
import sysconfig
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from bench import BenchError
from bench.client import PATIENCE, Answer, ask_nanobot, ask_over_http, free_port
from bench.isolation import require_only_loopback
from bench.mock_model import MODEL, WINDOW, WORDS, MockModel

_OFFLINE = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_OFFLINE": "1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "HERMES_DISABLE_LAZY_INSTALLS": "1",
    "NANOBOT_TUI_NO_DOWNLOAD": "1",
}


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    seconds_to_first_word: float


def new_conversation() -> str:
    return "c" + secrets.token_hex(6)


class Assistant(ABC):
    name: str
    command: str
    distribution: str
    one_shot: tuple[str, ...]

    def __init__(self, scripts: Path, home: Path, model: MockModel) -> None:
        self.scripts, self.home, self.model = scripts, home, model
        self.port, self.token = free_port(), secrets.token_hex(24)
        self.workspace = home / "workspace"
        self.marker = WORDS[0]
        self.env = {"HOME": str(home), "TMPDIR": str(home / "tmp"), "PATH": os.environ["PATH"]}
        self.env |= {"LANG": "C.UTF-8", "TERM": "dumb", **_OFFLINE}
        if not (scripts / self.command).is_file():
            raise BenchError(f"{self.name} is not installed: {scripts / self.command} is missing.")
        (home / "tmp").mkdir(parents=True)
        self.workspace.mkdir()

    @abstractmethod
    def set_up(self) -> None:
        """Point it at the mock model, and leave everything else at its defaults."""

    @abstractmethod
    def serve_args(self) -> list[str]: ...

    @abstractmethod
    def ask(self, text: str, conversation: str) -> Answer: ...

    def version(self) -> str:
        code = f"import importlib.metadata as m; print(m.version({self.distribution!r}))"
        return self.run("-c", code, program="python").strip()

    @property
    def _surroundings(self) -> dict[str, Any]:
        return {"cwd": self.workspace, "env": self.env, "stdin": subprocess.DEVNULL}

    def run(self, *args: str, program: str | None = None) -> str:
        done: subprocess.CompletedProcess[str] = subprocess.run(
            [self.scripts / (program or self.command), *args],
            **self._surroundings,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        if done.returncode:
            raise BenchError(f"{self.name} failed at `{' '.join(args)}`: {done.stderr[-2000:]}")
        return done.stdout

    @contextmanager
    def serving(self) -> Iterator[Server]:
        """Start the server and wait for its answer to a first "hi"."""
        log = self.home / "server.log"
        launched = time.perf_counter()
        with log.open("wb") as output:
            process = subprocess.Popen(
                [self.scripts / self.command, *self.serve_args()],
                **self._surroundings,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            while not (answer := self._answer_if_listening()):
                if process.poll() is not None or time.perf_counter() - launched > PATIENCE:
                    raise BenchError(f"{self.name} did not start: {log.read_text()[-2000:]}")
                time.sleep(0.005)
            yield Server(psutil.Process(process.pid), answer.first_word - launched)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _answer_if_listening(self) -> Answer | None:
        try:
            return self.ask("hi", new_conversation())
        except ConnectionRefusedError:
            return None

    def _ask_over_http(self, model: str, text: str, headers: dict[str, str]) -> Answer:
        request = {"model": model, "messages": [{"role": "user", "content": text}]}
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        return ask_over_http(self.port, headers, request, self.marker)


class Kith(Assistant):
    name, command, distribution = "Kith", "kith", "kith-assistant"
    one_shot = ("ask", "hi")

    def __init__(self, home: Path, model: MockModel) -> None:
        super().__init__(Path(sysconfig.get_path("scripts")), home, model)
        self.env["KITH_HOME"] = str(home / "data")

    def set_up(self) -> None:
        self.run("config", "set", "workspace", str(self.workspace))
        self.run(
            "model",
            "add",
            "mock",
            f"--url={self.model.url}",
            f"--model={MODEL}",
            f"--window={WINDOW}",
        )
        self.run("model", "use", "mock")
        self.token = json.loads(self.run("token", "create", "bench", "--owner", "--json"))["token"]

    def serve_args(self) -> list[str]:
        return ["start", "--port", str(self.port), "--no-browser"]

    def ask(self, text: str, conversation: str) -> Answer:
        return self._ask_over_http("kith", text, {"X-Kith-Conversation": conversation})


class Peer(Assistant):
    def __init__(self, venv: Path, home: Path, model: MockModel) -> None:
        require_only_loopback()
        super().__init__(venv / "bin", home, model)


class Nanobot(Peer):
    name, command, distribution = "nanobot", "nanobot", "nanobot-ai"
    one_shot = ("agent", "-m", "hi")

    def __init__(self, venv: Path, home: Path, model: MockModel, tiktoken_cache: Path) -> None:
        super().__init__(venv, home, model)
        self.tiktoken_cache = tiktoken_cache

    def set_up(self) -> None:
        self.run("onboard")
        folder = self.home / ".nanobot"
        self.workspace = folder / "workspace"
        shutil.copytree(self.tiktoken_cache, folder / "cache" / "tiktoken", dirs_exist_ok=True)

        config = json.loads((folder / "config.json").read_text())
        config["agents"]["defaults"].update(model=MODEL, provider="custom", langfuseEnabled=False)
        config["providers"]["custom"].update(apiKey="none", apiBase=self.model.url)
        config["channels"]["websocket"].update(token=self.token, port=self.port)
        (folder / "config.json").write_text(json.dumps(config))

    def serve_args(self) -> list[str]:
        return ["gateway"]

    def ask(self, text: str, conversation: str) -> Answer:
        url = f"ws://127.0.0.1:{self.port}/?client_id=bench&token={self.token}"
        return ask_nanobot(url, conversation, text, self.marker)


class Hermes(Peer):
    name, command, distribution = "Hermes Agent", "hermes", "hermes-agent"
    one_shot = ("-z", "hi")

    def set_up(self) -> None:
        model = {"provider": "custom", "base_url": self.model.url, "api_key": "none"}
        config = {
            "model": {**model, "default": MODEL, "context_length": WINDOW},
            "model_catalog": {"enabled": False},
            # Naming a command scanner that is not there stops it from downloading one.
            "security": {"allow_lazy_installs": False, "tirith_path": str(self.home / "absent")},
        }
        folder = self.home / ".hermes"
        folder.mkdir()
        (folder / "config.yaml").write_text(json.dumps(config))  # JSON is YAML
        (folder / ".env").write_text(
            f"API_SERVER_ENABLED=true\nAPI_SERVER_KEY={self.token}\nAPI_SERVER_PORT={self.port}\n"
        )

    def serve_args(self) -> list[str]:
        return ["gateway", "run"]

    def ask(self, text: str, conversation: str) -> Answer:
        return self._ask_over_http("hermes-agent", text, {"X-Hermes-Session-Id": conversation})
