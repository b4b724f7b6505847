"""What every request that begins a turn says, and what it is answered."""

from typing import Annotated

from pydantic import Field

from kith.accounts.keys import Key
from kith.agent.running import Running
from kith.agent.turn import Manner
from kith.core.errors import NotAllowed
from kith.core.shape import Body, Shape
from kith.store.conversations import Thread
from kith.store.record import LAST_ID

Id = Annotated[int, Field(ge=0, le=LAST_ID)]


class TurnOptions(Body):
    fetch_model: bool = Field(
        default=True, description="With no model set, take the recommended one."
    )
    can_approve: bool = Field(
        default=True, description="If false, a call that needs a yes is denied."
    )

    def manner(self, caller: Key) -> Manner:
        return Manner(
            "always" if self.can_approve else "never", may_fetch=self.fetch_model, key=caller.id
        )


class TurnBegun(Shape):
    conversation: str
    turn: int

    @staticmethod
    def of(running: Running) -> "TurnBegun":
        return TurnBegun(conversation=running.turn.thread.id, turn=running.turn.message.id)


def check_may_speak(caller: Key, thread: Thread) -> None:
    if thread.audience.kind != caller.audience.kind or not thread.listed:
        raise NotAllowed(
            f"This conversation belongs to {thread.app}, through the API. Start a new one."
        )
