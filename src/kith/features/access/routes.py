"""The password, the PIN, sign-in links and API tokens over HTTP."""

import time
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field, StringConstraints

from kith.accounts.guard import Caller, Pin, TheKeys, ThePasswords, ThePins
from kith.accounts.keys import LIFETIMES, Key
from kith.agent.needs import MySpace, MyTurns, TheTools
from kith.core.errors import KithError, NotAllowed, NotFound
from kith.core.shape import Body, Shape
from kith.store.record import LAST_ID

ROUTES = APIRouter()


class Access(Shape):
    has_password: bool
    needs_current_password: bool
    has_pin: bool


class NewPassword(Body):
    password: str = Field(max_length=1000)
    current: str | None = Field(default=None, max_length=1000)


class NewPin(Body):
    pin: str = Field(max_length=100)


class Link(Shape):
    path: str


class NewToken(Body):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
    owner: bool = False
    tools: list[str] = Field(default_factory=list, description="What an app's token may use.")


class TokenRow(Shape):
    id: int
    name: str
    owner: bool
    tools: list[str]
    created: datetime


class CreatedToken(TokenRow):
    token: str


def _row(key: Key) -> TokenRow:
    created = datetime.fromtimestamp(key.created, UTC)
    tools = list(key.tools or ())
    return TokenRow(id=key.id, name=key.name, owner=key.tools is None, tools=tools, created=created)


@ROUTES.get("")
async def get_access(caller: Caller, passwords: ThePasswords, pins: ThePins) -> Access:
    """Someone who has just come from the terminal needs no old password to set a new one."""
    by_link = caller.kind == "device" and caller.name == "link"
    at_the_computer = caller.kind == "terminal" or (
        by_link and time.time() - caller.created < LIFETIMES["link"]
    )
    is_set = await passwords.is_set(caller.person)
    return Access(
        has_password=is_set,
        needs_current_password=is_set and not at_the_computer,
        has_pin=await pins.is_set(caller.person),
    )


@ROUTES.put("/password", status_code=204)
async def set_password(
    body: NewPassword,
    caller: Caller,
    passwords: ThePasswords,
    keys: TheKeys,
    space: MySpace,
    pin: Pin,
) -> None:
    """Changing a password signs every other browser out."""
    await pin.demand()
    access = await get_access(caller, passwords, pin.pins)
    if access.needs_current_password:
        if not body.current:
            raise NotAllowed("Give your current password too, or run `kith` for a sign-in link.")
        await passwords.check(caller.person, body.current)
    await passwords.set(caller.person, body.password)
    if access.has_password:
        await keys.sign_out_others(caller)
        space.screens.reconnect_all()
    space.screens.changed("access")


@ROUTES.put("/pin", status_code=204)
async def set_pin(body: NewPin, caller: Caller, pins: ThePins, old: Pin, space: MySpace) -> None:
    await old.demand()
    await pins.set(caller.person, body.pin.strip())
    space.screens.changed("access")


@ROUTES.delete("/pin", status_code=204)
async def remove_pin(caller: Caller, pins: ThePins, old: Pin, space: MySpace) -> None:
    await old.demand()
    await pins.remove(caller.person)
    space.screens.changed("access")


@ROUTES.post("/link")
async def create_link(caller: Caller, keys: TheKeys) -> Link:
    """A link that signs a browser in once. Only the terminal on this computer may ask for one."""
    if caller.kind != "terminal":
        raise NotAllowed("A sign-in link comes only from running `kith` on its own computer.")
    return Link(path=await keys.link(caller.person))


@ROUTES.get("/tokens")
async def list_tokens(caller: Caller, keys: TheKeys) -> list[TokenRow]:
    return [_row(key) for key in await keys.tokens(caller.person)]


@ROUTES.post("/tokens")
async def create_token(
    body: NewToken, caller: Caller, keys: TheKeys, tools: TheTools, space: MySpace, pin: Pin
) -> CreatedToken:
    """The token is shown this once."""
    if unknown := [name for name in body.tools if not tools.find(name)]:
        raise KithError(f"There is no tool {unknown[0]!r:.80}. List them with: kith tools list")
    await pin.demand()
    ticked = None if body.owner else tuple(body.tools)
    key, token = await keys.create(caller.person, "token", body.name, ticked)
    space.screens.changed("access")
    return CreatedToken(**dict(_row(key)), token=token)


@ROUTES.delete("/tokens/{token}", status_code=204)
async def revoke_token(
    token: Annotated[int, Path(ge=0, le=LAST_ID)], caller: Caller, keys: TheKeys, turns: MyTurns
) -> None:
    if not await keys.remove(caller.person, "token", token):
        raise NotFound(f"There is no token {token}. List them with: kith token list")
    turns.revoke(token)
    turns.space.screens.changed("access")
    turns.space.screens.reconnect_all()
