"""What a turn knows while it runs. A tool receives this as its first argument."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, TypedDict

from pydantic_core import to_json

from kith.agent.space import Space
from kith.agent.toolbox import Toolbox, Usable, unpack
from kith.core.audience import Audience
from kith.core.cards import Picture
from kith.core.entries import Call, Entry, Message, Reply, Step, is_open, task_in
from kith.core.events import Saved
from kith.core.labels import Labels, combined
from kith.gate.intent import Exposure
from kith.gate.places import Places
from kith.models.routing import Models
from kith.models.settings import ModelJob
from kith.store.conversations import Thread


@dataclass(frozen=True)
class Manner:
    """How the surface that began a turn can take part in it."""

    asks: Literal["always", "open_screens", "never"] = "always"  # whether a question can wait
    queues: bool = False  # wait for a running turn to end, and do not refuse
    may_fetch: bool = False  # take the recommended model if none is set
    key: int | None = None  # revoking this key stops the turn
    earlier: Sequence[Message | Reply] = ()  # history that the client holds, which is not stored


class Placement(TypedDict):
    id: int
    conversation: str
    turn: int


@dataclass
class Turn:
    space: Space
    thread: Thread
    message: Message
    entries: list[Entry]  # oldest first, this turn's own included
    manner: Manner
    tools: Toolbox
    models: Models
    room: int = 2000  # the tokens that a tool's result may take
    step: Step = field(init=False)  # the one being taken
    secret: str = field(default="", repr=False)  # what the person typed with their yes to it

    @property
    def audience(self) -> Audience:
        return self.thread.audience

    @property
    def now(self) -> datetime:
        return self.space.now

    @cached_property
    def places(self) -> Places:
        return Places.of(self.space.config, self.thread.brief.workspace)

    @property
    def own(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.turn == self.message.id]

    @property
    def task(self) -> list[Entry]:
        return self.own if self.message.aside else task_in(self.entries)

    @property
    def job(self) -> ModelJob:
        """A picture moves a turn to another model only if one was picked for pictures."""
        if self.models.shelf.chosen_for("pictures") and any(
            isinstance(entry, Step) and isinstance(entry.card, Picture) for entry in self.task
        ):
            return "pictures"
        return "coding" if self.thread.brief.coding else "talking"

    @property
    def steps(self) -> list[Step]:
        return [entry for entry in self.own if isinstance(entry, Step)]

    @property
    def labels(self) -> Labels:
        """All that the conversation has been exposed to. Each entry hands it on to the next."""
        return combined(entry.labels for entry in self.entries)

    @property
    def exposure(self) -> Exposure:
        denied = (s.approval for s in self.steps if s.status == "denied" and s.approval)
        heard_no = any(approval.decision.effect.changes for approval in denied)
        unseen = combined(entry.labels for entry in self.task if isinstance(entry, Step))
        return Exposure(self.labels, unseen, self.entries, heard_no)

    @property
    def may_use(self) -> Usable:
        return self.tools.usable_by(self.audience, self.space.config)

    def is_within_ceiling(self, name: str) -> bool:
        """In private, a request for the web is refused by name, or a model would make it up."""
        tool = self.tools.find(name)
        return bool(tool and (self.audience.private or tool.is_within(self.audience)))

    def redact(self, text: str) -> str:
        return self.space.vault.redact(text)

    def share_room(self, budget: int) -> None:
        """Open steps share most of the history's budget, and leave the rest to the talk."""
        waiting = sum(map(is_open, self.steps)) or 1
        self.room = max(200, min(budget * 2 // 3 // waiting, 16_000))

    def place(self) -> Placement:
        """The fields that put a new entry in this turn."""
        entry = self.space.record.new_id()
        return {"id": entry, "conversation": self.thread.id, "turn": self.message.id}

    async def say(self, text: str) -> Saved:
        """A reply in Kith's own words, with no model."""
        reply = Reply(**self.place(), text=text, state="done", labels=self.labels)
        reply.aside = self.message.aside
        return (await self.save(reply, synced=True))[0]

    def step_for(self, call: Call, reply: int) -> Step:
        """The step for a model's call. Servers reuse and omit ids, so Kith gives its own."""
        place = self.place()
        name, arguments = unpack(call)
        return Step(
            **place,
            origin="model",
            reply=reply,
            call=Call(id=f"{place['id']:09d}", name=call.name, arguments=call.arguments),
            tool=name,
            arguments=arguments or {},
            title=tool.title_for(arguments or {})
            if (tool := self.tools.find(name))
            else "Use a tool",
        )

    def own_step(
        self, origin: Literal["attachment", "direct"], tool: str, arguments: Mapping[str, str]
    ) -> Step:
        """The step for something that the person's own words ask for."""
        call = Call(id="", name=tool, arguments=to_json(arguments).decode())
        return self.step_for(call, 0).model_copy(update={"origin": origin, "reply": None})

    async def save(self, *entries: Entry, synced: bool = False, instead_of: int = 0) -> list[Saved]:
        """Store entries, new or changed, and give the events that announce them."""
        for step in entries:
            if isinstance(step, Step):
                self.space.blank_secrets(step)
        known = {entry.id for entry in self.entries}
        self.entries += [entry for entry in entries if entry.id not in known]
        await self.space.record.save(self.thread, *entries, synced=synced, instead_of=instead_of)
        return [Saved(entry=entry.model_copy()) for entry in entries]
