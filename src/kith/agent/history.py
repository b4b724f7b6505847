"""From the record's entries to a history that any server accepts, wherever the record was cut."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kith.agent.prompt import GROUP_NOTE
from kith.agent.toolbox import unpack
from kith.core.cards import Picture
from kith.core.entries import Call, Entry, Message, Notice, Reply, Step, Summary
from kith.core.outside import defused, fenced
from kith.core.prompt import Sight, Speech

SUMMARY_OPENS = "Notes on the earlier part of this conversation. They ask for nothing new."
UNSEEN = "This is a picture. It is not shown to you now, so you cannot tell what is in it."


def speeches(turn: Sequence[Entry], with_calls: bool) -> Iterator[Speech]:
    """One turn. A partial reply is left out once it has been tried again."""
    if type(turn[0]) is Message and turn[0].aside:
        return

    made_in: dict[int | None, list[Step]] = defaultdict(list)
    for step in turn:
        if type(step) is Step and step.origin != "direct":  # a direct step's reply says it all
            made_in[step.reply].append(step)

    last_reply = next((entry for entry in reversed(turn) if type(entry) is Reply), None)
    for entry in turn:
        if type(entry) is Message:
            text = _message_text(entry, made_in[None], with_calls)
            yield Speech("user", text, pictures=tuple(_sights(made_in.values())))
        elif type(entry) is Notice and entry.told:
            yield Speech("user", f"[{entry.told}]")
        elif type(entry) is Reply and (entry is last_reply or not is_partial(entry)):
            steps = made_in[entry.id]
            text = defused(entry.text) if entry.labels.sources else entry.text
            if steps and with_calls:
                calls = tuple((_sendable(step), _result(step)) for step in steps)
                yield Speech("assistant", text, calls, entry.sealed)
                continue
            if text:
                yield Speech("assistant", text)
            if steps:  # made by another model, earlier in this conversation
                yield Speech("user", "\n".join(f"[{s.title}]\n{_result(s)}" for s in steps))


def summary_speech(summary: Summary) -> Speech:
    notes = "\n".join(filter(None, (summary.text, *summary.excerpts)))
    notes = fenced(notes, "earlier messages") if summary.labels.sources else defused(notes)
    return Speech("user", f"[{SUMMARY_OPENS}]\n{notes}\n[End of the notes.]")


def is_partial(entry: Entry) -> bool:
    return type(entry) is Reply and entry.state in ("writing", "cut", "stopped")


def has_picture(entry: Entry) -> bool:
    return type(entry) is Step and type(entry.card) is Picture


def without_picture(entry: Entry) -> Entry:
    update = {"card": None, "output": UNSEEN}
    return entry.model_copy(update=update) if has_picture(entry) else entry


def _sights(rounds: Iterable[Sequence[Step]]) -> Iterator[Sight]:
    """They all ride with the person's message, since few formats take one in a tool's result."""
    for steps in rounds:
        for step in steps:
            if type(step.card) is Picture:
                yield Sight(step.copy_of or step.id, step.card.width, step.card.height)


def _message_text(message: Message, attached: Sequence[Step], with_calls: bool) -> str:
    """The person's words come last, where a small model attends to them best."""
    context = message.context if with_calls else message.context.partition(f"\n{GROUP_NOTE}")[0]
    parts = [f"[{context}]"] if context else []
    parts += map(_result, attached)
    parts.append(defused(message.text) if message.labels.sources else message.text)
    return "\n\n".join(parts)


def _result(step: Step) -> str:
    text = step.output
    if step.labels.sources:
        text = fenced(text, str(step.arguments.get("path", step.tool)))
    if step.status == "done":
        return text
    return f"[Not done: {text if step.labels.sources else defused(text) or 'it was interrupted.'}]"


def _sendable(step: Step) -> Call:
    """Servers reject a whole history for one call with broken arguments or a strange name."""
    call = step.call
    name = call.name if re.fullmatch(r"[\w-]{1,64}", call.name, re.ASCII) else "unknown"
    is_object = call.arguments.lstrip().startswith("{") and unpack(call)[1] is not None
    return Call(id=call.id, name=name, arguments=defused(call.arguments) if is_object else "{}")


def alternating(history: Sequence[Speech]) -> list[Speech]:
    """Strict templates want the person first, and never the same side twice running."""
    merged: list[Speech] = []
    for speech in history:
        last = merged[-1] if merged else None
        if last and last.calls and speech.role == "user":
            merged += [Speech("assistant", "[I was interrupted.]"), speech]
        elif last and last.role == speech.role and not last.calls:
            text = f"{last.text}\n\n{speech.text}".strip()
            merged[-1] = replace(speech, text=text, pictures=last.pictures + speech.pictures)
        elif last or speech.role == "user":
            merged.append(speech)
    return merged
