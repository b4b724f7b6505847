"""Beginning, stopping and recovering a person's turns, one at a time in each conversation."""

import asyncio
import logging
import textwrap
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import aclosing, asynccontextmanager

from kith.agent.loop import run_turn
from kith.agent.prompt import context_for
from kith.agent.running import Running
from kith.agent.space import Space
from kith.agent.toolbox import Toolbox
from kith.agent.turn import Manner, Turn
from kith.agent.unfinished import close_open, is_still_asking
from kith.core.entries import Entry, Message, Notice, Reply, Step
from kith.core.errors import Conflict, KithError, Locked, NotSignedIn, TooLarge, Unexpected
from kith.core.events import Ended, Outcome, Saved, Started, TurnEvent
from kith.core.labels import CLEAN, Labels
from kith.models.routing import Models
from kith.net.contacts import OFF_RECORD
from kith.store.conversations import Thread

LONGEST_MESSAGE = 200_000


class Turns:
    def __init__(self, space: Space, models: Models, tools: Toolbox) -> None:
        self.space = space
        self._models, self._tools = models, tools
        self._running: dict[str, Running] = {}
        self._closing = False
        self.locked = False

    async def begin(self, thread: Thread, text: str, manner: Manner) -> Running:
        """Returns once the message is safely stored. The turn goes on by itself."""
        _check_message(text)
        async with self._claim(thread, manner) as (running, entries):
            closed = close_open(entries)  # what a stopped server left waiting
            entry = self.space.record.new_id()
            is_app = thread.audience.kind == "app"
            message = Message(
                id=entry,
                turn=entry,
                conversation=thread.id,
                text=self.space.vault.redact(text.strip()),
                labels=Labels((f"the app {thread.app}",)) if is_app else CLEAN,
            )
            if not entries:  # new, or deleted while this message waited
                thread.title = _title_from(message.text)
            running.turn = turn = self._turn(thread, message, entries, manner)
            message.context = context_for(turn)
            self._launch(running, await turn.save(*closed, message, synced=True))
        self.space.screens.changed("chat")
        return running

    async def resume(self, thread: Thread, manner: Manner) -> Running:
        """Carry on with the conversation's last turn, if it never got its answer."""
        async with self._claim(thread, manner) as (running, entries):
            message = next(entry for entry in reversed(entries) if isinstance(entry, Message))
            last = next(entry for entry in reversed(entries) if not isinstance(entry, Notice))
            if isinstance(last, Reply) and last.state in ("done", "too_long"):
                raise Conflict("That message has its answer. Send a new one.")
            running.turn = self._turn(thread, message, entries, manner)
            self._launch(running, [])
        return running

    def so_far(self, conversation: str | None) -> Iterable[TurnEvent]:
        running = self._running.get(conversation or "")
        return running.so_far() if running else ()

    def entry_in_use(self, entry: int) -> Entry | None:
        """A running turn stores its own entries again, so a change must be made to those."""
        turns = (running.turn for running in self._running.values() if running.has_turn)
        return next((each for turn in turns for each in turn.entries if each.id == entry), None)

    def cancel(self, running: Running) -> None:
        if not running.stopping:
            running.stopping = True
            if running.began:
                running.task.cancel()

    async def stop(self, conversation: str) -> None:
        if running := self._running.get(conversation):
            self.cancel(running)
            await running.over.wait()

    def revoke(self, key: int) -> None:
        """Stop whatever a key began, and whatever it has waiting."""
        self.space.revoked.add(key)
        for running in self._running.values():
            if running.key == key:
                self.cancel(running)

    @asynccontextmanager
    async def held(self, conversation: str) -> AsyncIterator[None]:
        """Stop a conversation's turn, and let no other begin meanwhile."""
        while conversation in self._running:
            await self.stop(conversation)
        self._running[conversation] = placeholder = Running()
        try:
            yield
        finally:
            del self._running[conversation]
            placeholder.over.set()

    async def quiet(self) -> None:
        """Returns when no turn is running. Background work waits on this."""
        while self._running:
            await next(iter(self._running.values())).over.wait()

    async def recover(self, *, resume: bool) -> None:
        """Mark what a crash cut short. A question that is still open is left, or asked again."""
        unfinished = await self.space.record.unfinished()
        for conversation in dict.fromkeys(entry.conversation for entry in unfinished):
            thread = await self.space.record.conversations.thread(conversation)
            entries = [entry for entry in unfinished if entry.conversation == conversation]
            if not (thread.listed and any(map(is_still_asking, entries))):
                await self.space.record.save(thread, *close_open(entries))
            elif resume:
                await self.resume(thread, Manner())

    async def stop_everything(self) -> None:
        """Every turn, those that wait their turn too, and whatever they left running."""
        while self._running:
            await asyncio.gather(*map(self.stop, list(self._running)))
        await self.space.stop_kept()

    async def close(self) -> None:
        self._closing = True
        await self.stop_everything()
        self.space.screens.reconnect_all()

    def _turn(self, thread: Thread, message: Message, entries: list[Entry], how: Manner) -> Turn:
        for entry in how.earlier:
            entry.text = self.space.vault.redact(entry.text)
        entries = [*how.earlier, *entries]
        return Turn(self.space, thread, message, entries, how, self._tools)

    @asynccontextmanager
    async def _claim(
        self, thread: Thread, manner: Manner
    ) -> AsyncIterator[tuple[Running, list[Entry]]]:
        while (busy := self._running.get(thread.id)) and manner.queues:
            await busy.over.wait()
        if busy:
            raise Conflict("Kith is still replying in this conversation. Wait, or stop the reply.")
        if manner.key in self.space.revoked:
            raise NotSignedIn("This token has been revoked. Make a new one.")
        if self.locked:
            raise Locked
        if self._closing:
            raise Conflict("Kith is shutting down. Send this again when it is back.")

        self._running[thread.id] = running = Running(manner.key)
        try:
            yield running, await self.space.record.since(thread.id, thread.reach.start)
        except BaseException:
            del self._running[thread.id]
            running.over.set()
            raise

    def _launch(self, running: Running, saved: Sequence[Saved]) -> None:
        turn = running.turn
        self._tell(running, Started(conversation=turn.thread.id, turn=turn.message.id))
        for event in saved:
            self._tell(running, event)
        running.task = asyncio.create_task(self._drive(running))

    def _tell(self, running: Running, event: TurnEvent) -> None:
        running.tell(event)
        self.space.screens.show(event, running.turn.thread.id)
        step = event.entry if isinstance(event, Saved) and isinstance(event.entry, Step) else None
        if step and step.approval:
            self.space.screens.changed("chat")
        if isinstance(event, Ended) or (step and step.status not in ("pending", "running")):
            self.space.screens.changed("safety")

    async def _drive(self, running: Running) -> None:
        turn = running.turn
        outcome: Outcome = "done"
        failure: KithError | None = None
        OFF_RECORD.set(turn.thread.id if turn.thread.off_record else "")
        try:
            running.began = True
            if running.stopping:
                raise asyncio.CancelledError
            async with aclosing(run_turn(turn, self._models)) as events:
                async for event in events:
                    self._tell(running, event)
        except asyncio.CancelledError:
            outcome = "stopped"
        except KithError as error:
            outcome, failure = "failed", error
        except Exception as error:
            logging.getLogger(__name__).exception("A turn failed")
            outcome, failure = "failed", Unexpected(error, self.space.config.home.log)

        running.stopping = True  # nothing may interrupt the last save
        try:
            await self._finish(running, outcome, failure)
        finally:
            del self._running[turn.thread.id]
            self._tell(running, Ended(outcome=outcome))
            running.over.set()

    async def _finish(self, running: Running, outcome: Outcome, failure: KithError | None) -> None:
        turn = running.turn
        if outcome == "done" or (self._closing and any(map(is_still_asking, turn.steps))):
            return
        # All are told again: one may have been finished in memory just as the turn was cancelled.
        changed = [e for e in turn.entries if e.turn == turn.message.id and e is not turn.message]
        close_open(changed, stopped=outcome == "stopped" and not self._closing)
        if failure:
            changed.append(Notice(**turn.place(), text=str(failure), error=failure.code))
        try:
            await turn.save(*changed, synced=True)
        except KithError:  # the disk itself is the fault; listeners must still hear of it
            logging.getLogger(__name__).exception("The end of a turn could not be stored")
        for entry in changed:
            self._tell(running, Saved(entry=entry))


def _check_message(text: str) -> None:
    if not text.strip():
        raise KithError("The message is empty. Type something first.")
    if len(text) > LONGEST_MESSAGE:
        raise TooLarge(
            f"This message has {len(text):,} characters, and the most is {LONGEST_MESSAGE:,}. "
            "Shorten it, or save it in your workspace and attach it with @."
        )


def _title_from(text: str) -> str:
    line = text[:300].partition("\n")[0]
    title = textwrap.shorten(line, 60, placeholder="…")
    return title if len(title) > 20 or title == line else " ".join(line.split())[:60]
