"""Getting a turn's next reply: from which model, and with how much of the conversation."""

from collections.abc import AsyncIterator, Callable

from kith.agent.compaction import fit_with_summary, keep_summary
from kith.agent.keeping import Keeper
from kith.agent.prompt import opening_for
from kith.agent.replying import write_reply
from kith.agent.seeing import MOST_SHOWN, visible_to
from kith.agent.turn import Turn
from kith.agent.window import Fitted, budget_for, reply_room
from kith.core.entries import Entry, Notice, Reply, Step
from kith.core.errors import NotAllowed, TooLarge
from kith.core.events import TurnEvent
from kith.models.errors import ModelFailed, NoTools, Overflow
from kith.models.failures import NoPictures, TooManyPictures, stated_window
from kith.models.model import Model

OVERFLOW_TRIES = 3
WITHHELD = "The person's memory is not shared with you. They can allow that in Settings, Models."


class Answerer:
    """The model for the turn's job, and after it those that the person listed."""

    model: Model

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._failed: set[str] = set()
        self._open = ""

    @property
    def budget(self) -> int:
        return budget_for(opening_for(self._turn, self.model.can.tools), self.model.can.window)

    def get_ready(self) -> AsyncIterator[TurnEvent]:
        return self._falling_back(None)

    def reply(self) -> AsyncIterator[TurnEvent]:
        return self._falling_back(self._reply_that_fits)

    async def _falling_back(
        self, then: Callable[[], AsyncIterator[TurnEvent]] | None
    ) -> AsyncIterator[TurnEvent]:
        """Once a word has been shown, a failure is the person's to decide on."""
        turn, models = self._turn, self._turn.models
        listed = models.line_up(turn.job, private=turn.audience.private, first=turn.message.model)
        names = [name for name in listed if name not in self._failed] or listed
        for name, following in zip(names, [*names[1:], None], strict=True):
            newest = turn.entries[-1]
            try:
                if name != self._open:
                    if delay := models.delay(name):
                        yield delay
                    self.model, self._open = await models.open(name), name
                if then:
                    async for event in then():
                        yield event
                return
            except (ModelFailed, NotAllowed) as error:
                if not following or turn.entries[-1] is not newest:
                    raise
                self._failed.add(name)
                text = f"{following} took over from {name}. {error}"
                yield (await turn.save(Notice(**turn.place(), text=text, topic="fallback")))[0]

    async def _reply_that_fits(self) -> AsyncIterator[TurnEvent]:
        """A server can refuse what it said it would take. It does so before any word is written."""
        turn, model = self._turn, self.model
        window, pictures = model.can.window, MOST_SHOWN
        overflows: list[Overflow] = []
        entries = turn.entries if model.may_recall else list(map(_without_memory, turn.entries))
        while True:
            opening, seen = (
                opening_for(turn, model.can.tools),
                visible_to(model, turn, entries, pictures),
            )
            try:
                fitted, summary = fit_with_summary(turn, opening, seen, window)
            except TooLarge as error:  # after an overflow, its figure would be only a guess
                raise (overflows[0] if overflows else error) from None
            reply = Reply(**turn.place(), model=model.name, place=model.place, labels=turn.labels)
            try:
                with turn.space.kept(Keeper).sending(turn.thread, reply, fitted.prompt):
                    async for event in write_reply(turn, model, fitted, reply):
                        yield event
                break
            except NoTools:
                if not opening.tools:
                    raise
                model.can.tools = False
            except NoPictures:
                if not any(speech.pictures for speech in fitted.prompt.history):
                    raise
                model.can.pictures = False
            except TooManyPictures:
                if not pictures:
                    raise
                pictures = 0  # of earlier turns
            except Overflow as overflow:
                overflows.append(overflow)
                if len(overflows) > OVERFLOW_TRIES:
                    raise
                window = _smaller(fitted, stated_window(overflow))
        if overflows:  # one odd request must not shrink the window for every conversation
            if model.can.has_overflowed or window == stated_window(overflows[-1]):
                model.can.window = window
            model.can.has_overflowed = True
        if summary:  # only now, so that a request which was refused has cost no history
            yield await keep_summary(turn, summary)


def _smaller(refused: Fitted, stated: int | None) -> int:
    """The server's own figure, unless the request was thought to fit even that."""
    needed = min(refused.window, refused.tokens + reply_room(refused.window))
    return stated if stated and stated < needed else needed * 2 // 3


def _without_memory(entry: Entry) -> Entry:
    is_memory = isinstance(entry, Step) and entry.recalled
    return entry.model_copy(update={"output": WITHHELD}) if is_memory else entry
