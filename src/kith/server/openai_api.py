"""Kith as an OpenAI-compatible model: reading a request, and beginning its turn."""

import hashlib
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Response
from pydantic import Field

from kith.accounts.guard import Caller
from kith.accounts.keys import Key
from kith.agent.needs import MyTurns
from kith.agent.space import Space
from kith.agent.turn import Manner, Placement
from kith.core.entries import Message, Reply
from kith.core.errors import KithError, NotFound
from kith.core.labels import Labels
from kith.core.shape import Body, Shape
from kith.server.openai_answer import MODEL, Answer, Completion
from kith.store.conversations import UNLISTED_LIFE, Thread

ROUTES = APIRouter(prefix="/v1", tags=["openai"])


class ContentPart(Body):
    type: str
    text: str = ""


class ChatMessage(Body):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[ContentPart] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text)
        return self.content or ""


class StreamOptions(Body):
    include_usage: bool = False


class ChatRequest(Body):
    """Other fields, such as `temperature` and `tools`, are accepted and ignored."""

    model: str = MODEL
    messages: list[ChatMessage] = Field(min_length=1, max_length=10_000)
    stream: bool | None = False
    stream_options: StreamOptions | None = None


class ListedModel(Shape):
    id: str = MODEL
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "kith"


class ModelList(Shape):
    object: Literal["list"] = "list"
    data: list[ListedModel]


@ROUTES.get("/models")
async def list_openai_models() -> ModelList:
    return ModelList(data=[ListedModel()])


@ROUTES.get("/models/{model}")
async def get_openai_model(model: str) -> ListedModel:
    _check_model(model)
    return ListedModel()


@ROUTES.post("/chat/completions", responses={200: {"model": Completion}})
async def complete_chat(
    body: ChatRequest,
    caller: Caller,
    turns: MyTurns,
    name: Annotated[str | None, Header(alias="X-Kith-Conversation", max_length=200)] = None,
) -> Response:
    """With the header, continue that stored conversation and read only the last user message."""
    _check_model(body.model)
    last = max((n for n, message in enumerate(body.messages) if message.role == "user"), default=-1)
    if last < 0:
        raise KithError("messages holds no message with the role user. Add one.")
    content = body.messages[last].content
    if isinstance(content, list) and any(part.type != "text" for part in content):
        raise KithError(
            "Kith reads only text parts here. For a picture, put it in the workspace and name it "
            "in the text as @path."
        )

    thread = await _thread(turns.space, caller, name)
    earlier = [] if name else _as_entries(body.messages[:last], caller)
    manner = Manner(
        asks="open_screens", queues=True, may_fetch=True, key=caller.id, earlier=earlier
    )
    running = await turns.begin(thread, body.messages[last].text, manner)
    if not thread.listed:
        life = UNLISTED_LIFE.total_seconds()
        await turns.space.queue.ensure("chat.expire_unlisted", after_seconds=life)
    with_usage = bool(body.stream_options and body.stream_options.include_usage)
    return Answer(running, stream=bool(body.stream), with_usage=with_usage)


def _check_model(model: str) -> None:
    if model != MODEL:
        raise NotFound(f"There is no model {model!r:.80} here. Use the model {MODEL!r}.")


async def _thread(space: Space, caller: Key, name: str | None) -> Thread:
    if not name:
        return Thread(caller.audience, app=caller.name, listed=False)
    conversation = hashlib.sha256(f"{caller.id}:{name}".encode()).hexdigest()[:24]
    with suppress(NotFound):
        return await space.record.conversations.thread(conversation)
    return Thread(caller.audience, conversation, app=caller.name)


def _as_entries(messages: list[ChatMessage], caller: Key) -> list[Message | Reply]:
    """Kith cannot know what went into a history that a client holds, so it is outside text.

    What Kith said in it may have come from the person's files, so that is private too.
    """
    labels = Labels((f"the app {caller.name}",))
    private = Labels(labels.sources, private=True)
    entries: list[Message | Reply] = []
    turn = -len(messages)
    for number, message in enumerate(messages, start=-len(messages)):
        turn = number if message.role == "user" else turn
        place: Placement = {"id": number, "conversation": "", "turn": turn}
        if message.role == "assistant":
            entries.append(Reply(**place, text=message.text, state="done", labels=private))
        elif message.text:
            is_result = message.role in ("tool", "function")
            entries.append(
                Message(**place, text=message.text, labels=private if is_result else labels)
            )
    return entries
