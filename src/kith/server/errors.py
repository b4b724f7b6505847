"""Every failure leaves as {"error": {"code", "message"}}, which OpenAI's clients read too."""

from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from kith.core.errors import KithError, TooLarge
from kith.core.shape import Shape

LARGEST_BODY = 32_000_000


class BodyTooLarge(TooLarge):
    def __init__(self) -> None:
        super().__init__(f"The request is larger than {LARGEST_BODY // 1_000_000} MB. Send less.")


class Fault(Shape):
    code: str
    message: str


class Failure(Shape):
    error: Fault


def failure(status: int, code: str, message: str) -> Response:
    message = message.encode(errors="replace").decode()  # it may quote broken Unicode
    body = Failure(error=Fault(code=code, message=message)).model_dump_json()
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(body, status, headers, "application/json")


def refuse(error: KithError) -> Response:
    return failure(error.status, error.code, str(error))


async def on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, KithError):
        return refuse(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:])) if first["type"] != "json_invalid" else ""
        if isinstance(error.body, bytes):
            return failure(400, "invalid", "Send JSON, with Content-Type: application/json.")
        if first["type"] == "string_too_long":
            return failure(413, "too_large", f"{field} is too long. {first['msg']}.")
        fault = first["msg"].removeprefix("Value error, ")
        return failure(400, "invalid", f"{field or 'The request'} is wrong: {fault}.")

    assert isinstance(error, HTTPException)
    status = HTTPStatus(error.status_code)
    if status == 413:
        return refuse(BodyTooLarge())
    text = f"{status.phrase}: {request.method} {request.url.path:.200}. See /api/openapi.json."
    response = failure(status, status.name.lower(), text)
    response.headers.update(error.headers or {})
    return response
