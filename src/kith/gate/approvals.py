"""Where a waiting step meets the person's answer. The question itself is in the record."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from kith.core.consent import Answer, Approval
from kith.core.entries import now
from kith.core.errors import Conflict, KithError


@dataclass(frozen=True)
class Given:
    answer: Answer
    by: str
    secret: str = field(default="", repr=False)


class Approvals:
    def __init__(self) -> None:
        self._waiting: dict[str, tuple[Approval, asyncio.Future[Given | None]]] = {}

    @contextmanager
    def expect(self, approval: Approval) -> Iterator["asyncio.Future[Given | None]"]:
        """Enter this before anyone can see the question. The future is None if time runs out."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Given | None] = loop.create_future()

        def expire() -> None:
            if not answer.done():
                answer.set_result(None)

        timer = loop.call_later((approval.expires - now()).total_seconds(), expire)
        self._waiting[approval.id] = (approval, answer)
        try:
            yield answer
        finally:
            timer.cancel()
            del self._waiting[approval.id]

    def is_open(self, approval: Approval | None) -> bool:
        return approval is not None and approval.id in self._waiting

    def find(self, asked: str) -> Approval:
        approval, future = self._waiting.get(asked, (None, None))
        if not approval or not future or future.done() or now() > approval.expires:
            raise Conflict("That question has been answered, has changed or has expired.")
        return approval

    def answer(self, asked: str, given: Given) -> None:
        if given.answer not in (answers := self.find(asked).answers):
            raise KithError(f"The answer must be one of: {', '.join(answers)}.")
        self._waiting[asked][1].set_result(given)
