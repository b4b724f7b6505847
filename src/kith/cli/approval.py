"""Asking for an approval in the terminal."""

import json
import select
import sys
from collections.abc import Iterator
from contextlib import suppress

from kith.cli.client import Client, Refusal
from kith.cli.output import despite, inert, secret_input, tell
from kith.core.cards import Changes, Command, Diff, Outgoing, SettingChange
from kith.core.consent import Approval
from kith.core.entries import Step

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_WHERE = {
    "sandbox": "In the sandbox, with no network",
    "throwaway": "In a throwaway sandbox, with none of your files",
    "host": "Outside the sandbox",
    "no_sandbox": "With no sandbox, since this computer has none",
    "sudo": "As administrator",
}


def ask(client: Client, step: Step) -> None:
    assert step.approval
    approval, decision = step.approval, step.approval.decision
    tell(decision.reason, "yellow")
    for line, colour in _shown(step):
        tell(line, colour)

    answers, hints = {"y": "once", "yes": "once", "": "no", "n": "no", "no": "no"}, ["y/N"]
    for answer, grant in (("task", decision.task), ("always", decision.always)):
        if grant:
            answers[answer[0]] = answers[answer] = answer
            hints.append(f"{answer[0]} for {'this task' if answer == 'task' else answer}")
            tell(f"{answer[0]}: {grant.words} {despite(grant.sources)}", "bright_black")
    question = f"{inert(approval.question)} [{', '.join(hints)}] "
    typed: str | None = "?"
    while typed not in answers:
        print(question, end="", file=sys.stderr, flush=True)
        if (typed := _typed_while_open(client, approval)) is None:
            tell("\nIt was answered on another screen, or its time ran out.")
            return
    _send(client, approval, answers[typed])


def _typed_while_open(client: Client, approval: Approval) -> str | None:
    while sys.platform != "win32" and not select.select([sys.stdin], [], [], 0.5)[0]:
        steps = client.call("GET", "/api/chat/approvals")
        if all(step["approval"]["id"] != approval.id for step in steps):
            return None
    return sys.stdin.readline().strip().lower()


def _send(client: Client, approval: Approval, answer: str) -> None:
    secret = secret_input(approval.secret) if approval.secret and answer != "no" else ""
    path, pin = f"/api/chat/approvals/{approval.id}", ""
    while True:
        try:
            client.call("POST", path, {"answer": answer, "secret": secret}, pin=pin)
            return
        except Refusal as refusal:
            if refusal.code == "conflict":  # answered on another screen; the step will say how
                return
            if refusal.code != "pin_needed":
                tell(str(refusal), "red")
            may_try = refusal.code in ("pin_needed", "wrong_pin")
            if not (may_try and (pin := secret_input("PIN, or Enter for no"))):
                break
    with suppress(Refusal):
        client.call("POST", path, {"answer": "no"})


def _shown(step: Step) -> Iterator[tuple[str, str | None]]:
    match card := step.card:
        case Diff():
            lines = (x for x in card.lines if not (card.new_file and x.startswith("@@ -")))
            yield from ((line, _DIFF_COLOURS.get(line[:1])) for line in lines)
        case Command():
            if card.why:
                yield f"The model's own reason, unchecked: {' '.join(card.why.split())}", None
            yield _WHERE[card.where] + (f", in {card.folder}:" if card.folder else ":"), None
            yield from ((f"  │ {line}", "cyan") for line in card.text.split("\n"))
        case Changes():
            for file in card.files:
                yield (
                    f"  {file.change} {file.path!r}" + (f" to {file.to!r}" if file.to else ""),
                    None,
                )
            if card.more:
                yield f"  and {card.more:,} more", None
        case Outgoing():
            yield f"To {card.to}: {card.text}", "cyan"
        case SettingChange():
            yield f"{card.title}: {card.before or 'empty'} → {card.after or 'empty'}", "cyan"
        case _:
            yield json.dumps(step.arguments, indent=2), None
