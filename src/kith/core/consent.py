"""The gate's decision on a call, the question that it may lead to, and a standing yes."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from kith.core.audience import Effect
from kith.core.shape import Shape

Answer = Literal["once", "task", "always", "no"]
Verdict = Literal["go", "ask", "ask_pin", "refuse"]


class Grant(Shape):
    """A standing yes. It covers only the sources that its card named."""

    scope: Literal["workspace", "folder", "site", "tool", "call"]
    subject: str = Field(default="", description="Which folder, site, tool or call.")
    words: str = Field(default="", description="The scope, as the card states it.")
    sources: tuple[str, ...] = ()


class Decision(Shape):
    verdict: Verdict
    effect: Effect
    reason: str = ""
    task: Grant | None = Field(default=None, description="What the answer `task` would grant.")
    always: Grant | None = Field(default=None, description="What the answer `always` would grant.")


class Approval(Shape):
    """One showing of a question. If what would run changes, a new one takes its place."""

    id: str
    question: str
    decision: Decision
    digest: str = Field(description="Stands for exactly what a yes would run.")
    answers: list[Answer] = Field(description="The answers on offer.")
    secret: str = Field(default="", description="What to type with a yes, such as a password.")
    expires: datetime
    answer: Answer | None = None
    answered_by: str | None = Field(default=None, description="Which kind of screen or key.")
    answered: datetime | None = None

    @property
    def is_yes(self) -> bool:
        return self.answer not in (None, "no")
