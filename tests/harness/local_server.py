"""A small HTTP server on loopback, for the stand-ins to build on."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.close_connection = True
        with suppress(ConnectionError):
            self.server.respond(self)

    do_POST = do_GET

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Connection": "close", **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def answer(self, value, status=200, headers=None):
        data = value if isinstance(value, bytes) else json.dumps(value).encode()
        usual = {"Content-Type": "application/json", "Content-Length": len(data)}
        self.begin(status, usual | (headers or {}))
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class LocalServer:
    """Calls `respond(exchange)` for each request, and keeps the exchanges in `seen`."""

    def __init__(self, respond=None):
        self.seen = []
        self._respond = respond or self.respond
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Exchange)
        self._server.respond = self._note_and_respond
        self.port = self._server.server_port
        self.origin = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _note_and_respond(self, exchange):
        self.seen.append(exchange)
        self._respond(exchange)
