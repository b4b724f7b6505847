"""Other versions of a conversation over HTTP: edits, new answers, branches and summaries."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from kith.accounts.guard import Caller
from kith.agent.branching import Branch, after_last_change
from kith.agent.needs import MyTurns, TheModels
from kith.agent.opening import LONGEST_MESSAGE, check_message
from kith.core.entries import Summary
from kith.core.errors import NotFound
from kith.core.shape import Body
from kith.features.chat.options import Id, TurnBegun, TurnOptions, check_may_speak

ROUTES = APIRouter()


class NewVersion(TurnOptions):
    text: str | None = Field(default=None, description="Other words for the message.")
    model: str | None = Field(default=None, description="Another model, for this turn only.")
    before: Id | None = Field(
        default=None,
        description="The turn's entries before this one are taken over, and do not run again. "
        "By default none are if the words changed, and else all up to the last change made.",
    )
    results: dict[Id, Annotated[str, StringConstraints(max_length=LONGEST_MESSAGE)]] = Field(
        default={}, description="Other outputs for steps that are taken over, by their ids."
    )


class Shown(Body):
    entry: Id


class SummaryUndone(Body):
    undone: bool


@ROUTES.post("/turns/{turn}/versions")
async def add_version(
    turn: Id, body: NewVersion, caller: Caller, turns: MyTurns, models: TheModels
) -> TurnBegun:
    """Set a turn aside, with all that follows it, and begin another in its place."""
    record = turns.space.record
    if not (found := await record.some([turn])) or found[0].turn != turn:
        raise NotFound(f"There is no message {turn}. It may have been deleted.")
    thread = await record.conversations.thread(found[0].conversation)
    check_may_speak(caller, thread)
    if body.model:
        models.line_up("talking", private=thread.audience.private, first=body.model)

    if body.text is not None:
        check_message(body.text)
    Branch(await record.turn(turn), body.before or 0, body.results).check()

    async with turns.held(thread.id):  # so that its steps are read as they ended
        original = await record.turn(turn)
        if not await record.is_shown(turn):
            await record.show(thread.id, turn)
            await turns.space.show_anew(thread.id)
    before = after_last_change(original) if body.text is None else 0
    branch = Branch(
        original, before if body.before is None else body.before, body.results, body.model
    )
    text = branch.message.text if body.text is None else body.text
    return TurnBegun.of(await turns.begin(thread, text, body.manner(caller), branch))


@ROUTES.put("/conversations/{conversation}/shown", status_code=204)
async def show_version(conversation: str, body: Shown, turns: MyTurns) -> None:
    """Switch to the versions that lead to an entry. That stops a reply being written."""
    space = turns.space
    await space.record.conversations.get(conversation)
    if not await space.record.is_shown(body.entry):
        async with turns.held(conversation):
            await space.record.show(conversation, body.entry)
            await space.show_anew(conversation)


@ROUTES.put("/summaries/{summary}/undone")
async def undo_summary(summary: Id, body: SummaryUndone, turns: MyTurns) -> Summary:
    """The model reads the turns themselves again, as far as they fit."""
    space = turns.space
    found = next(iter(await space.record.some([summary])), None)
    if not isinstance(found, Summary):
        raise NotFound(f"There is no summary {summary}. It may have been deleted.")
    turns.pauses.end()  # or a write-up that is under way would store it as it was
    found.undone = body.undone
    if isinstance(live := turns.entry_in_use(summary), Summary):
        live.undone = body.undone
    await space.amend(await space.record.conversations.thread(found.conversation), found)
    return found
