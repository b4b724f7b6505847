"""Serving the built web app, and the sign-in page, which is a build of its own."""

import mimetypes
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from kith.core.errors import Unavailable

STATIC = Path(__file__).parent / "static"
# Windows takes types from its registry, where .js is often text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}


async def serve_web(scope: Scope, receive: Receive, send: Send) -> None:
    """Answers whatever no route did. Each view has its own address, and all get the same page."""
    path: str = scope["path"]
    if scope.get("method") not in ("GET", "HEAD") or path.startswith(("/api/", "/v1/", "/mcp")):
        raise HTTPException(404)

    is_sign_in = path == "/signin" or path.startswith("/signin/")
    build = STATIC / ("signin" if is_sign_in else "app")
    name = path.removeprefix("/signin" if is_sign_in else "").lstrip("/")
    file = _file_in(build, name)
    if file is None and name.startswith("assets/"):
        raise HTTPException(404)
    if not (file := file or _file_in(build, "index.html")):
        raise Unavailable("The web app has not been built. Install Kith again, or run run.py.")

    keep = "private, max-age=31536000, immutable" if name.startswith("assets/") else "no-store"
    headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
    kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
    packed = file.with_name(f"{file.name}.gz")
    if "gzip" in Request(scope).headers.get("accept-encoding", "") and packed.is_file():
        file, headers["Content-Encoding"] = packed, "gzip"
    await FileResponse(file, headers=headers, media_type=kind)(scope, receive, send)


def _file_in(build: Path, name: str) -> Path | None:
    try:
        file = (build / name).resolve()
        return file if file.is_relative_to(build.resolve()) and file.is_file() else None
    except (OSError, ValueError):
        return None
