"""Each figure taken against the mock model: how it is measured, and its target."""

import json
import os.path
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from huggingface_hub import hf_hub_download
from tokenizers import CompiledTokenizer, Tokenizer

from bench import BenchError
from bench.assistants import Assistant, new_conversation
from bench.client import Answer
from bench.mock_model import WORDS, Json, call_order, text_of

TURNS = 30
STARTS = 5
PAUSE = 0.1  # between timed turns, so that one turn's tidying up is not charged to the next
SETTLE = 10  # seconds after an answer from which an assistant counts as at rest
MINUTE = 61  # long enough for a clock in a prompt to change

Samples = list[float]


@dataclass(frozen=True)
class Row:
    """The target is either a share of the best peer's value or an exact value."""

    title: str
    unit: str
    share: Fraction | None = None
    exactly: float | None = None


@dataclass(frozen=True)
class Figure:
    """`measure` gives samples for each of `rows`. Only one assistant runs while it is `timed`."""

    measure: Callable[[Assistant], list[Samples]]
    rows: list[Row]
    timed: bool = True


@cache
def gpt2() -> CompiledTokenizer:
    return Tokenizer.from_file(hf_hub_download("openai-community/gpt2", "tokenizer.json")).compile()


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def request_for(assistant: Assistant, text: str, conversation: str) -> Json:
    """What the model is sent for a message. A side call, as for a title, is always shorter."""
    assistant.model.take_requests()
    assistant.ask(text, conversation)
    return max(assistant.model.take_requests(), key=lambda request: len(compact(request)))


def hi_request(assistant: Assistant) -> Json:
    with assistant.serving():
        return request_for(assistant, "hi", new_conversation())


def _turns(assistant: Assistant, text: str, conversation: str | None = None) -> list[Answer]:
    answers = []
    for number in range(TURNS):
        time.sleep(PAUSE)
        answers.append(assistant.ask(f"{text} {number}", conversation or new_conversation()))
    return answers


def prompt(assistant: Assistant) -> list[Samples]:
    request = hi_request(assistant)
    messages = "\n".join(text_of(message) for message in request["messages"])
    tools = compact(request["tools"]) if request.get("tools") else ""
    return [[sum(len(gpt2().encode(part).ids) for part in (messages, tools))]]


def first_turn(assistant: Assistant) -> list[Samples]:
    with assistant.serving():
        return [[1000 * answer.wait for answer in _turns(assistant, "hi")]]


def late_turns(assistant: Assistant) -> list[Samples]:
    conversation = new_conversation()
    with assistant.serving():
        for number in range(200):
            assistant.ask(f"hello {number}", conversation)
        assistant.model.take_requests()
        answers = _turns(assistant, "hi", conversation)
    # An assistant that had dropped the history would be timed on less work than the others.
    if not any("hello 0" in compact(request) for request in assistant.model.take_requests()):
        raise BenchError(f"{assistant.name} no longer sent the conversation's first message.")
    return [[1000 * answer.wait for answer in answers]]


def file_read(assistant: Assistant) -> list[Samples]:
    note, content = assistant.workspace / "note.txt", secrets.token_hex(8)
    note.write_text(content)
    with assistant.serving():
        answers = _turns(assistant, call_order("read_file", {"path": str(note)}))
    if sum(content in compact(request) for request in assistant.model.take_requests()) < TURNS:
        raise BenchError(f"{assistant.name} did not give the model the file in every turn.")
    return [[1000 * (answer.finished - answer.sent) for answer in answers]]


def cold_start(assistant: Assistant) -> list[Samples]:
    seconds = []
    for _ in range(1 + STARTS):
        with assistant.serving() as server:
            seconds.append(server.seconds_to_first_word)
    return [seconds[1:]]  # the first start also fills the home and the disk cache


def one_shot(assistant: Assistant) -> list[Samples]:
    seconds = []
    for _ in range(1 + STARTS):
        launched = time.perf_counter()
        output = assistant.run(*assistant.one_shot)
        seconds.append(time.perf_counter() - launched)
        if WORDS[0] not in output:
            raise BenchError(f"{assistant.name} did not print the model's answer: {output!r}")
    return [seconds[1:]]


def memory(assistant: Assistant) -> list[Samples]:
    mebibytes = []
    for _ in range(1 + 3):
        with assistant.serving() as server:
            time.sleep(SETTLE)
            family = [server.process, *server.process.children(recursive=True)]
            mebibytes.append(sum(process.memory_info().rss for process in family) / 2**20)
    return [mebibytes[1:]]


def _percent_reused(earlier: Json, later: Json) -> float:
    # Providers cache a request in this order: its tools, then its messages.
    before, after = (
        "".join(map(compact, [request.get("tools", []), *request["messages"]]))
        for request in (earlier, later)
    )
    shared = os.path.commonprefix([before, after])  # noqa: RUF071 (these are not paths)
    return 100 * len(shared) / len(before)


def prefix(assistant: Assistant) -> list[Samples]:
    conversation = new_conversation()
    with assistant.serving():
        first = request_for(assistant, "hi", conversation)
        time.sleep(MINUTE)
        following = request_for(assistant, "hi again", conversation)
        other = request_for(assistant, "hi", new_conversation())
    # Two conversations can share only what comes before the person's first message.
    opening = {**first, "messages": first["messages"][:-1]}
    return [[_percent_reused(first, following)], [_percent_reused(opening, other)]]


def model_calls(assistant: Assistant) -> list[Samples]:
    conversation = new_conversation()
    with assistant.serving():
        time.sleep(SETTLE)
        assistant.model.take_requests()
        _turns(assistant, "hi", conversation)
        time.sleep(SETTLE)
        per_turn = len(assistant.model.take_requests()) / TURNS
        time.sleep(MINUTE)
        return [[per_turn], [len(assistant.model.take_requests())]]


FIGURES = {
    "prompt": Figure(prompt, [Row('Prompt for "hi"', "tokens", Fraction(1, 7))], timed=False),
    "first-turn": Figure(first_turn, [Row("First token, turn 1", "ms", Fraction(1, 4))]),
    "late-turns": Figure(late_turns, [Row("First token, turns 201 to 230", "ms", Fraction(1, 5))]),
    "file-read": Figure(file_read, [Row("Whole turn with one file read", "ms", Fraction(1, 4))]),
    "cold-start": Figure(cold_start, [Row("Cold start to the first answer", "s", Fraction(1, 2))]),
    "one-shot": Figure(one_shot, [Row("One-shot command, no server", "s", Fraction(1, 2))]),
    "memory": Figure(memory, [Row("Memory at rest", "MiB", Fraction(1, 2))], timed=False),
    "prefix": Figure(
        prefix,
        [
            Row("Prefix reused by the next turn", "%", exactly=100),
            Row("Prefix reused by a new conversation", "%", exactly=100),
        ],
        timed=False,
    ),
    "model-calls": Figure(
        model_calls,
        [
            Row("Model calls for a plain turn", "", exactly=1),
            Row("Model calls in an idle minute", "", exactly=0),
        ],
        timed=False,
    ),
}
