"""What a route can ask for: who is calling, and the services that the app was wired with."""

from typing import Annotated, Any

from fastapi import Depends, Request

from kith.accounts.keys import Key, Keys
from kith.accounts.passwords import Passwords


def provided(kind: type) -> Any:
    """For a route's parameter: `models: Annotated[Models, provided(Models)]`."""

    async def find(request: Request) -> object:
        return request.app.state.services[kind]

    return Depends(find)


async def _caller(request: Request) -> Key:
    key: Key = request.state.key  # the server's door sets it, or turns the request away
    return key


Caller = Annotated[Key, Depends(_caller)]
TheKeys = Annotated[Keys, provided(Keys)]
ThePasswords = Annotated[Passwords, provided(Passwords)]
