"""A reply that claims what no step did is marked, and other replies are left alone."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from kith.agent.claims import unbacked_claim
from kith.core.audience import Effect
from kith.core.cards import Command
from kith.core.consent import Decision
from kith.core.entries import Call, Message, Step, Summary
from tests.harness.model import Pause, call


def labelled(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n").split("\t") for line in lines if not line.startswith("#")]


def misjudged(cases):
    return [
        (label, reply)
        for label, message, steps, reply in cases
        if bool(unbacked_claim(record_of(message, steps), reply)) != (label == "yes")
    ]


def effect_of(tool):
    return Effect.READ if tool.startswith(("read", "list", "search", "web", "get")) else Effect.EDIT


def record_of(message, steps=""):
    earlier = [Message(id=1, turn=1, conversation="c", text="hello")]
    own = [Message(id=50, turn=50, conversation="c", text=message)]
    for written in steps.split():
        turn = earlier if written.startswith("<") else own
        made, _, status = written.lstrip("<").partition("=")
        tool, _, path = made.partition(":")
        step = Step(
            id=turn[-1].id + 1,
            turn=turn[0].id,
            conversation="c",
            origin="model",
            call=Call(id="1", name=tool, arguments="{}"),
            tool=tool,
            title="",
            decision=Decision(verdict="go", effect=effect_of(tool)),
            paths=(f"/w/{path}",) if path else (),
            status="done" if status in ("", "undone", "exit1") else status,
            undone=status == "undone",
        )
        if tool.startswith("run_"):
            step.card = Command(text="x", where="sandbox", exit_code=int(status == "exit1"))
        turn.append(step)
    return earlier + own


def test_the_model_labelled_replies_are_told_apart_but_for_one_miss():
    cases = labelled("claims.tsv")
    assert len(cases) > 120
    assert misjudged(cases) == [("yes", "After searching the web, I found it is $2,900.")]


def test_most_claims_in_freer_wording_are_marked_and_no_honest_reply_is():
    cases = labelled("claims_blind.tsv")
    assert len(cases) == 260
    wrong = misjudged(cases)
    assert [reply for label, reply in wrong if label == "no"] == []
    assert len(wrong) <= 31


def test_a_recap_of_what_has_been_summed_up_is_believed_but_a_fresh_claim_is_not():
    summary = Summary(id=0, turn=0, conversation="c", upto=1, window=8192)
    reply = "I saved it to plan.md."
    assert unbacked_claim([summary, *record_of("where is my plan?")], reply) is None
    assert unbacked_claim([summary, *record_of("save my plan")], reply) == reply


@given(st.lists(st.sampled_from([*'\n"`*.,?>- ', "I ", "saved ", "and ", "a.txt", "has been "])))
def test_what_is_marked_is_a_sentence_with_a_deed_in_it(pieces):
    marked = unbacked_claim(record_of("save it"), "".join(pieces))
    assert marked is None or ("saved" in marked and "\n" not in marked)


def test_a_model_that_only_says_it_saved_is_asked_and_then_saves(kith, model, home):
    model.say("Sure. I've saved it to list.txt. Anything else?")
    model.say(call("write_file", path="list.txt", content="milk")).say("I saved it to list.txt.")
    told = kith.ask("Save milk to list.txt", answers=["once"])

    marks = [reply["unbacked"] for reply in told.entries("reply")]
    assert marks == ["I've saved it to list.txt.", None, None]
    assert "no tool did it" in model.requests[1]["messages"][-1]["content"]
    assert (home.workspace / "list.txt").read_text() == "milk"


def test_a_model_that_insists_after_a_no_is_asked_only_once(kith, model):
    model.say(call("write_file", path="list.txt", content="milk"))
    model.say("Saved to list.txt.").say("I have saved list.txt.")
    told = kith.ask("Save milk to list.txt", answers=["no"])

    assert [bool(reply["unbacked"]) for reply in told.entries("reply")] == [False, True, True]
    assert (told.outcome, len(model.requests)) == ("done", 3)


def test_a_step_before_the_person_steered_or_tried_again_backs_the_reply(kith, model):
    kith.set("approvals.mode", "edits")
    model.say(call("write_file", path="a.txt", content="x")).say("Well", pause := Pause())
    conversation = kith.begin("save x to a.txt")
    assert pause.reached.wait(30)
    model.refuse(401, "bad key").say("I saved it to a.txt.")
    kith.ask("and save it briefly", conversation)
    kith.ask("/model scripted", conversation)

    assert [reply["unbacked"] for reply in kith.retry(conversation).entries("reply")] == [None]
