"""One command from start to end, with its card and its undo point kept on its step."""

import asyncio
import logging
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

from kith.agent.turn import Turn
from kith.agent.workspace import Change, changing
from kith.core.cards import Command
from kith.core.entries import now
from kith.core.errors import KithError, NotAllowed, Unexpected
from kith.core.labels import combined
from kith.features.commands import contained
from kith.features.commands.settings import MEMORY, TIME_LIMIT
from kith.sandbox import host
from kith.sandbox.choice import sandbox
from kith.sandbox.fence import Fence
from kith.sandbox.launch import MB, Launch, Limits, View
from kith.sandbox.process import Process
from kith.sandbox.survey import Survey
from kith.settings.general import LOCAL_ONLY

CARD_TOKENS = 16_000  # as much as any result may take
THROWAWAY_SECONDS = 30


class Job:
    def __init__(self, turn: Turn, card: Command, fences: contained.Fences) -> None:
        self._turn, self._fences, self.step = turn, fences, turn.step
        self.card = card.model_copy(update={"state": "running"})
        self.began = now()
        self.failure: KithError | None = None
        self._is_contained = card.where in ("sandbox", "throwaway")
        self._change: Change | None = None
        self._exit_code: int | None = None
        self._notes: list[str] = []

        config = turn.space.config
        self._limits = Limits(config.get(TIME_LIMIT), config.get(MEMORY) * MB)
        if card.where == "throwaway":  # it can only echo what the model already knew
            self.step.labels = combined(e.labels for e in turn.entries if e is not self.step)
            seconds = min(self._limits.seconds, THROWAWAY_SECONDS)
            self._limits = replace(self._limits, seconds=seconds)
        self.process = Process(self._limits, turn.secret)
        self.task = asyncio.create_task(self._live())

    async def stop(self, because: str) -> None:
        self.process.stop(because)
        await asyncio.wait([self.task])

    async def card_so_far(self) -> Command:
        if self.card.state != "running":
            return self.card
        output = await asyncio.to_thread(self.process.output.text, self._turn.redact, CARD_TOKENS)
        return self.card.model_copy(update={"output": output})

    async def check_may_go_on(self) -> None:
        space = self._turn.space
        await space.record.conversations.thread(self.step.conversation)
        if self._turn.manner.key in space.revoked:
            raise NotAllowed("It was stopped because the key that began it was revoked.")
        if not self._is_contained and space.config.get(LOCAL_ONLY):
            raise NotAllowed(f"It was stopped because “{LOCAL_ONLY.title}” was switched on.")

    async def _live(self) -> None:
        try:
            await self._show()
            ways = {"sandbox": self._in_workspace, "throwaway": self._alone}
            await ways.get(self.card.where, self._on_host)()
        except KithError as error:
            self.failure = None if self._is_stopped() else error
        except OSError as error:
            self.failure = KithError(f"The command could not be run ({error}). Try again.")
        except Exception as error:  # in the background there is no turn to catch it
            logging.getLogger(__name__).exception("A command failed")
            self.failure = Unexpected(error, self._turn.space.config.home.log)

        if self._change and self._change.without_undo:
            self._notes.append(f"Undo does not cover {', '.join(self._change.without_undo[:5])}.")
        stopped = self._exit_code is None
        notes = [self.process.stopped_because if stopped else "", str(self.failure or "")]
        ending = {
            "state": "stopped" if stopped else "exited",
            "exit_code": self._exit_code,
            "note": " ".join(filter(None, notes + self._notes)),
            "changes": self._change and self._change.card,
        }
        self.card = (await self.card_so_far()).model_copy(update=ending)
        self.step.undo = self._change.point if self._change else None
        await self._show()

    def _is_stopped(self) -> bool:
        return bool(self.process.stopped_because)

    async def _show(self) -> None:
        self.step.card = self.card
        await self._turn.space.amend(self._turn.thread, self.step)

    async def _contain(self, view: View) -> None:
        language, text, limits = self.card.language, self.card.text, self._limits
        launch = await asyncio.to_thread(lambda: sandbox().launch(view, language, text, limits))
        await self._run(launch)

    async def _run(self, launch: Launch) -> None:
        self._exit_code = await self.process.run(launch)
        if self._change:
            self._change.in_background = self.card.background

    async def _alone(self) -> None:
        await self._contain(await asyncio.to_thread(contained.view_for, self._turn))

    async def _in_workspace(self) -> None:
        turn = self._turn
        await asyncio.to_thread(contained.prepare, turn.places)
        # The fence stands until the sweep is over.
        async with AsyncExitStack() as afterwards, changing(turn, None, self._is_stopped) as change:
            self._change = change
            fence = await afterwards.enter_async_context(self._fences.put_up(turn, change.before))
            change.clear_up = partial(self._sweep, fence, change)
            await self._contain(fence.view)

    def _sweep(self, fence: Fence, change: Change, after: Survey) -> bool:
        self._notes += (notes := contained.sweep(self._turn.places, fence, change, after))
        return bool(notes)

    async def _on_host(self) -> None:
        folder = self._turn.places.workspace
        await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
        prepare = host.launch_as_admin if self.card.where == "sudo" else host.launch
        launch = await asyncio.to_thread(prepare, self.card.text, folder)
        async with AsyncExitStack() as stack:
            try:
                self._change = await stack.enter_async_context(
                    changing(self._turn, None, self._is_stopped)
                )
            except KithError as error:
                self._notes.append(f"Its changes cannot be undone. {error}")
            await self._run(launch)
