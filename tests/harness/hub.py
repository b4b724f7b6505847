"""A stand-in for Hugging Face: its file listing, its redirect to a file, and ranges."""

import hashlib
import re
from urllib.parse import unquote

from tests.harness.local_server import LocalServer


class StandInHub(LocalServer):
    """Any repository that was not published is refused, as a gated one is."""

    def __init__(self):
        super().__init__()
        self.repositories = {}
        self.cut_after = None  # send only this many bytes of each answer
        self.pause = None  # a Pause, held halfway through a file
        self.damage = False

    def publish(self, repository, files):
        self.repositories[repository] = files

    @property
    def downloads(self):
        return [exchange for exchange in self.seen if exchange.path.startswith("/files/")]

    def respond(self, exchange):
        path = unquote(exchange.path)
        if listing := re.match(r"/api/models/(.+)/tree/main", path):
            if listing[1] not in self.repositories:
                return exchange.answer({"error": "refused"}, 403)
            return exchange.answer([_row(*file) for file in self.repositories[listing[1]].items()])
        if "/resolve/main/" in path and not path.startswith("/files/"):
            return exchange.answer(b"", 302, {"Location": f"/files{exchange.path}"})
        repository, name = path.removeprefix("/files/").split("/resolve/main/")
        return self._send(exchange, self.repositories[repository][name])

    def _send(self, exchange, data):
        start = int(exchange.headers.get("Range", "bytes=0-")[6:-1])
        data = (data[::-1] if self.damage else data)[start:]
        exchange.begin(206 if start else 200, {"Content-Length": len(data)})
        data = data[: self.cut_after]
        exchange.wfile.write(data[: len(data) // 2])
        if self.pause:
            self.pause.hold()
        exchange.wfile.write(data[len(data) // 2 :])


def _row(name, data):
    digest = hashlib.sha256(data).hexdigest()
    return {"type": "file", "path": name, "size": len(data), "lfs": {"oid": digest}}
