"""What a route can ask for: who is calling, and the services that the app was wired with."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Request

from kith.accounts.keys import Key, Keys
from kith.accounts.passwords import Passwords, PinNeeded, Pins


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
ThePins = Annotated[Pins, provided(Pins)]


@dataclass
class PinCheck:
    """The PIN that came with a request. A client is told `pin_needed`, and sends it again."""

    caller: Key
    pins: Pins
    given: str | None

    async def demand(self, *, even_in_terminal: bool = False) -> None:
        """For what is irreversible or loosens safety. It passes if no PIN is set."""
        if self.caller.kind == "terminal" and not even_in_terminal:
            return
        if await self.pins.is_set(self.caller.person):
            if not self.given:
                raise PinNeeded("This needs your PIN. Send it in the header X-Kith-Pin.")
            await self.pins.check(self.caller.person, self.given)


async def _pin(
    caller: Caller,
    pins: ThePins,
    given: Annotated[str | None, Header(alias="X-Kith-Pin", max_length=100)] = None,
) -> PinCheck:
    return PinCheck(caller, pins, given)


Pin = Annotated[PinCheck, Depends(_pin)]
