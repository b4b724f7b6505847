"""Signing a browser in, by a one-time link or the password, and out again."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from kith.accounts.guard import TheKeys, ThePasswords
from kith.accounts.keys import LIFETIMES, Key
from kith.accounts.schema import OWNER_ID
from kith.agent.needs import TheLock
from kith.core.errors import KithError, NotAllowed
from kith.core.shape import Body, Shape
from kith.server.door import cookie_name

ROUTES = APIRouter(prefix="/api/sign-in", tags=["sign-in"], max_body_size=10_000)


class SignInState(Shape):
    signed_in: bool
    has_password: bool
    locked: bool = Field(description="Whether the emergency lock is on.")


class Credentials(Body):
    link: str | None = Field(default=None, max_length=200)
    password: str | None = Field(default=None, max_length=1000)


@ROUTES.get("")
async def get_sign_in(request: Request, passwords: ThePasswords, lock: TheLock) -> SignInState:
    has_password = await passwords.is_set(OWNER_ID)
    signed_in = request.state.key is not None
    return SignInState(signed_in=signed_in, has_password=has_password, locked=lock.is_on)


@ROUTES.post("", status_code=204)
async def sign_in(
    body: Credentials,
    request: Request,
    response: Response,
    keys: TheKeys,
    passwords: ThePasswords,
    lock: TheLock,
) -> None:
    if body.link is not None:
        link = await keys.find("link", body.link)
        if not link or not await keys.remove(link.person, "link", link.id):
            raise NotAllowed("That link has been used or has expired. Run `kith` for a new one.")
        person, way = link.person, "link"
    elif body.password is not None:
        await passwords.check(OWNER_ID, body.password)
        person, way = OWNER_ID, "password"
    else:
        raise KithError("Give a link or a password.")

    await lock.unlock()
    _, secret = await keys.create(person, "device", way)
    response.set_cookie(
        cookie_name(request),
        secret,
        max_age=LIFETIMES["device"],
        httponly=True,
        samesite="strict",
        secure=request.headers.get("origin", "").startswith("https:"),
    )


@ROUTES.delete("", status_code=204)
async def sign_out(request: Request, response: Response, keys: TheKeys) -> None:
    key: Key | None = request.state.key
    if key and await keys.remove(key.person, "device", key.id):
        request.app.state.turns[key.person].space.screens.reconnect_all()
    response.delete_cookie(cookie_name(request))
