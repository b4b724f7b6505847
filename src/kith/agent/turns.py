"""Beginning, stopping and recovering a person's turns, one at a time in each conversation."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import aclosing, asynccontextmanager
from functools import partial

from kith.agent.branching import Branch
from kith.agent.loop import run_turn
from kith.agent.opening import check_message, entries_before, has_its_answer, new_message
from kith.agent.pauses import Pauses
from kith.agent.prompt import context_for
from kith.agent.running import Running
from kith.agent.space import Space
from kith.agent.titles import title_from
from kith.agent.toolbox import Toolbox
from kith.agent.turn import Manner, Turn
from kith.agent.unfinished import close_open, is_still_asking
from kith.core.entries import Entry, Message, Notice, Step
from kith.core.errors import Conflict, KithError, Locked, NotSignedIn, Unexpected
from kith.core.events import Ended, Outcome, Saved, Started, TurnEvent
from kith.models.routing import Models
from kith.net.contacts import OFF_RECORD
from kith.settings.limits import BACKGROUND_WAIT
from kith.store.conversations import Thread


class Turns:
    def __init__(self, space: Space, models: Models, tools: Toolbox) -> None:
        self.space = space
        self._models, self._tools = models, tools
        self._running: dict[str, Running] = {}
        self.pauses = Pauses(self.quiet, lambda: space.config.get(BACKGROUND_WAIT))
        self._closing = False
        self.locked = False

    async def begin(
        self, thread: Thread, text: str, manner: Manner, branch: Branch | None = None
    ) -> Running:
        """Returns once the message is safely stored. The turn goes on by itself.

        A reply that is being written gives way to it, and is carried on in the light of it.
        """
        check_message(text)
        command = self._tools.command(text, thread.audience)
        if branch or (command and command[0].stops):
            await self.stop(thread.id)

        async with self._claim(thread, manner, steers=not (branch or command)) as running:
            entries = await entries_before(self.space.record, thread, running, branch)
            closed = [] if running.behind else close_open(entries)  # what a crash left waiting
            message = new_message(self.space, thread, text, branch)
            message.aside = bool(command)
            if running.behind and not (steered := running.behind.turn.message).aside:
                message.steers, message.model = True, steered.model
            is_first = all(entry.aside for entry in entries if isinstance(entry, Message))
            if not entries or (is_first and not command):  # the record keeps a title once given
                thread.title = title_from(message.text)

            running.turn = turn = self._turn(thread, message, entries, manner)
            message.context = context_for(turn)
            copies, replaced = (branch.copies(turn), branch.message.id) if branch else ([], 0)
            saved = await turn.save(message, *copies, *closed, synced=True, instead_of=replaced)
            if branch:
                await self.space.show_anew(thread.id)
            self._launch(running, saved)
        self.space.screens.changed("chat")
        return running

    async def resume(self, thread: Thread, manner: Manner) -> Running:
        """Carry on with the conversation's last turn, if it never got its answer."""
        async with self._claim(thread, manner) as running:
            entries = await self.space.record.in_reach(thread.id)
            said = [entry for entry in entries if isinstance(entry, Message)]
            is_over = partial(has_its_answer, entries)
            message = next((m for m in reversed(said) if not (m.aside and is_over(m))), said[-1])
            if is_over(message):
                raise Conflict("That message has its answer. Send a new one.")

            saved: list[Saved] = []
            running.turn = turn = self._turn(thread, message, entries, manner)
            if message is not said[-1]:  # a command such as /model came between, so say it again
                turn.message = new_message(self.space, thread, message.text, None)
                turn.message.steers, turn.message.model = True, message.model
                turn.message.context = context_for(turn)
                saved = await turn.save(turn.message, synced=True)
            self._launch(running, saved)
        return running

    def so_far(self, conversation: str | None) -> Iterable[TurnEvent]:
        running = self._running.get(conversation or "")
        return running.so_far() if running else ()

    def entry_in_use(self, entry: int) -> Entry | None:
        """A running turn stores its own entries again, so a change must be made to those."""
        turns = (running.turn for running in self._running.values() if running.has_turn)
        return next((each for turn in turns for each in turn.entries if each.id == entry), None)

    async def stop(self, conversation: str) -> None:
        if running := self._running.get(conversation):
            for each in running.with_those_ahead():
                each.cancel()
            await running.over.wait()

    def revoke(self, key: int) -> None:
        """Stop whatever a key began, and whatever it has waiting."""
        self.space.revoked.add(key)
        for running in self._running.values():
            for each in running.with_those_ahead():
                if each.key == key:
                    each.cancel()

    @asynccontextmanager
    async def held(self, conversation: str) -> AsyncIterator[None]:
        """Stop a conversation's turn, and let no other begin meanwhile."""
        while conversation in self._running:
            await self.stop(conversation)
        self._running[conversation] = placeholder = Running()
        self.pauses.end()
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
            is_live = thread.listed and await self.space.record.is_shown(entries[-1].id)
            if not (is_live and any(map(is_still_asking, entries))):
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
        return Turn(self.space, thread, message, entries, how, self._tools, self._models)

    @asynccontextmanager
    async def _claim(
        self, thread: Thread, manner: Manner, *, steers: bool = False
    ) -> AsyncIterator[Running]:
        while (busy := self._running.get(thread.id)) and manner.queues:
            await busy.over.wait()
        if busy and not (steers and busy.is_launched):
            raise Conflict("Kith is still replying in this conversation. Wait, or stop the reply.")
        if manner.key in self.space.revoked:
            raise NotSignedIn("This token has been revoked. Make a new one.")
        if self.locked:
            raise Locked
        if self._closing:
            raise Conflict("Kith is shutting down. Send this again when it is back.")

        self._running[thread.id] = running = Running(manner.key)
        self.pauses.end()
        if busy:
            running.behind = busy
            busy.give_way()
        try:
            yield running
        except BaseException:
            if busy and not busy.over.is_set():
                self._running[thread.id] = busy
            else:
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
        if not (isinstance(event, Ended) and running.turn.thread.id in self._running):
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
            await running.wait_its_turn()
            async with aclosing(run_turn(turn)) as events:
                async for event in events:
                    self._tell(running, event)
                    if running.gives_way and not running.is_in_a_step:
                        raise asyncio.CancelledError
        except asyncio.CancelledError:
            outcome = "stopped"
        except KithError as error:
            outcome, failure = "failed", error
        except Exception as error:
            logging.getLogger(__name__).exception("A turn failed")
            outcome, failure = "failed", Unexpected(error, self.space.config.home.log)

        running.stopping = True  # nothing may interrupt the last save
        try:
            await running.wait_its_turn()
            await self._finish(running, outcome, None if running.gives_way else failure)
        finally:
            if self._running[turn.thread.id] is running:
                del self._running[turn.thread.id]
            self._tell(running, Ended(outcome=outcome))
            running.over.set()

    async def _finish(self, running: Running, outcome: Outcome, failure: KithError | None) -> None:
        turn = running.turn
        if outcome == "done" or (self._closing and any(map(is_still_asking, turn.steps))):
            return
        # All are told again: one may have been finished in memory just as the turn was cancelled.
        changed = turn.own[1:]
        close_open(changed, stopped=outcome == "stopped" and not self._closing)
        if failure:
            changed.append(Notice(**turn.place(), text=str(failure), error=failure.code))
        try:
            await turn.save(*changed, synced=True)
        except KithError:  # the disk itself is the fault; listeners must still hear of it
            logging.getLogger(__name__).exception("The end of a turn could not be stored")
        for entry in changed:
            self._tell(running, Saved(entry=entry))
