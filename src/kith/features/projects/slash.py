"""The commands that file the conversation in which they are typed."""

from collections.abc import AsyncIterator

from kith.agent.filing import Filing, file_under, tag_from
from kith.agent.slash import Slash
from kith.agent.turn import Turn
from kith.core.conversation import Conversation
from kith.store.projects import Projects


async def _now(turn: Turn) -> Conversation:
    return await turn.space.record.conversations.get(turn.thread.id)


async def _file(turn: Turn, filing: Filing) -> Conversation:
    return await file_under(turn.space, turn.thread.id, filing)


async def title(turn: Turn, words: str) -> AsyncIterator[str]:
    if not words:
        yield f"The title is “{turn.thread.title}”. For another, type it after /title."
        return
    yield f"The title is now “{(await _file(turn, Filing(title=words))).title}”."


async def pin(turn: Turn, _words: str) -> AsyncIterator[str]:
    filed = await _file(turn, Filing(pinned=not (await _now(turn)).pinned))
    yield "Pinned. Type /pin again to unpin it." if filed.pinned else "No longer pinned."


async def tag(turn: Turn, words: str) -> AsyncIterator[str]:
    typed = words.replace(",", " ").split()
    added = {tag_from(word) for word in typed if not word.startswith("-")}
    removed = {tag_from(word) for word in typed if word.startswith("-")}
    filed = await _file(turn, Filing(tags=[*{*(await _now(turn)).tags, *added} - removed]))
    yield f"Tags: {', '.join(filed.tags)}." if filed.tags else "No tags. Add one: /tag travel"


async def archive(turn: Turn, _words: str) -> AsyncIterator[str]:
    await _file(turn, Filing(archived=True))
    yield "Archived. A new message here brings it back."


async def project(turn: Turn, name: str) -> AsyncIterator[str]:
    names = [each.name for each in await Projects(turn.space.db).all()]
    if not name:
        where = (await _now(turn)).project_name or "no project"
        choices = f"To move it, type /project and one of: {', '.join([*names, 'none'])}."
        yield f"This conversation is in {where}. " + (
            choices if names else "Make one under Projects, or run: kith project add NAME"
        )
        return
    leaves = name.lower() == "none" and "none" not in map(str.lower, names)
    filed = await _file(turn, Filing(project=None if leaves else name))
    yield f"This conversation is now in {filed.project_name or 'no project'}."


SLASH = [
    Slash(name="title", takes="TEXT", about="Rename this conversation", run=title),
    Slash(name="pin", about="Pin this conversation, or unpin it", run=pin),
    Slash(name="tag", takes="[TAG -TAG]", about="Add tags, or take them off with -", run=tag),
    Slash(name="archive", about="Put this conversation in the archive", run=archive),
    Slash(
        name="project",
        takes="[NAME or none]",
        about="Move this conversation to a project, or see which it is in",
        run=project,
    ),
]
