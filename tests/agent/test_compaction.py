"""Long conversations: what no longer fits is summarised, and nothing is deleted."""

import json
from itertools import pairwise

import pytest

from kith.core.tokens import estimate
from tests.harness.elsewhere import model_at
from tests.harness.kith import eventually
from tests.harness.model import DEFAULT_REPLY, Pause, ScriptedModel, call

NOTES = "They are called Jo and are planning a trip."


def talk(kith, turns, conversation=None, words=40, **options):
    for number in range(turns):
        text = f"number {number} " + "and so on " * words
        conversation = kith.ask(text, conversation, **options).conversation
    return conversation


def summaries(kith, conversation):
    return [entry for entry in kith.entries(conversation) if entry["kind"] == "summary"]


def undo(kith, summary, undone=True):
    kith.call("PUT", f"/api/chat/summaries/{summary['id']}/undone", {"undone": undone})


def test_compact_keeps_the_last_turns_whole_and_can_be_undone(kith, model):
    conversation = talk(kith, 6)
    before = kith.entries(conversation)
    model.say(NOTES)
    [summary] = kith.ask("/compact the dates", conversation).entries("summary")

    assert "Keep above all: the dates" in model.last_prompt
    assert "tools" not in model.requests[-1]
    assert (summary["text"], summary["excerpts"], summary["model"]) == (NOTES, [], "scripted")
    assert summary["fill"]["tokens"] < before[-1]["fill"]["tokens"]
    assert kith.entries(conversation)[: len(before)] == before

    kith.ask("go on", conversation)
    rules, first, *_ = model.requests[-1]["messages"]
    assert rules == model.requests[0]["messages"][0]
    assert "ask for nothing new" in first["content"]
    assert NOTES in first["content"]
    assert [f"number {n} " in model.last_prompt for n in (3, 4, 5)] == [False, True, True]
    assert "/compact" not in model.last_prompt

    undo(kith, summary)
    kith.ask("and now?", conversation)
    assert "number 0 " in model.last_prompt
    assert NOTES not in model.last_prompt
    undo(kith, summary, False)
    kith.ask("and now?", conversation)
    assert NOTES in model.last_prompt


def test_compact_needs_no_model(kith, model):
    conversation = talk(kith, 4)
    kith.call("DELETE", "/api/models/scripted")
    told = kith.ask("/compact", conversation)

    assert told.outcome == "done"
    assert told.entries("summary")[0]["excerpts"][0].startswith("They said: number 0 ")
    assert "nothing to summarise" in kith.ask("/compact", conversation).text


@pytest.mark.parametrize(
    "written", ["Ok.", "They are going to Lisbon.\n" * 9, "Person: number 0\nAssistant: Hello."]
)
def test_what_is_no_summary_does_not_replace_the_excerpts(kith, model, written):
    conversation = talk(kith, 4)
    model.say(written)
    told = kith.ask("/compact", conversation)

    assert "Pick a larger model" in told.text
    [summary] = summaries(kith, conversation)
    assert (summary["text"], len(summary["excerpts"])) == ("", 4)


def test_a_full_window_costs_no_extra_call_and_is_written_up_in_a_pause(kith, model):
    kith.use(model, window=4096)
    conversation = talk(kith, 60, kith.ask("my name is Jo").conversation)
    assert len(model.requests) == 61
    assert "They said: number" in model.last_prompt

    for _ in range(9):
        model.say(NOTES)
    kith.set("background.wait", 0)
    eventually(lambda: not summaries(kith, conversation)[-1]["excerpts"])
    parts = [request["messages"][1]["content"] for request in model.requests[61:]]

    assert "my name is Jo" in parts[0]
    assert len(parts) > 1
    assert all(NOTES in part for part in parts[1:])
    assert max(map(estimate, parts)) < 3072
    kith.ask("who am I?", conversation)
    assert NOTES in model.requests[-1]["messages"][1]["content"]


def test_a_write_up_yields_to_the_person_and_is_begun_again(kith, model):
    kith.use(model, window=4096)
    conversation = talk(kith, 18)
    model.say("never finished", pause := Pause()).say("At once.").say(NOTES)
    kith.set("background.wait", 0)
    assert pause.reached.wait(30)

    assert kith.ask("hello?").text == "At once."
    eventually(lambda: summaries(kith, conversation)[-1]["text"] == NOTES)


def test_an_edit_before_a_summary_goes_back_to_the_words_themselves(kith, model):
    conversation = talk(kith, 6)
    model.say(NOTES)
    kith.ask("/compact", conversation)
    kith.branch(kith.entries(conversation)[4]["id"], text="instead")

    assert NOTES not in model.last_prompt
    assert [f"number {n} " in model.last_prompt for n in range(3)] == [True, True, False]


def test_off_the_record_a_summary_leaves_nothing_on_disk(kith, model, home):
    kith.use(model, window=4096)
    conversation = talk(kith, 18, off_record=True)

    assert summaries(kith, conversation)
    assert home.files_holding("and so on") == home.files_holding(conversation) == []


def test_a_conversation_that_stayed_here_is_summarised_elsewhere_only_by_choice(kith, model, web):
    conversation = talk(kith, 4)
    with model_at(web, "https://llm.example/v1") as cloud:
        kith.use(cloud, "cloud")
        model.say(NOTES)
        [summary] = kith.ask("/compact", conversation).entries("summary")
        assert (summary["model"], cloud.requests) == ("scripted", [])

        undo(kith, summary)
        kith.call("POST", "/api/models/cloud/use", {"job": "background"})
        assert kith.ask("/compact", conversation).entries("summary")[0]["model"] == "cloud"


def test_memory_that_was_recalled_is_not_summarised(kith, model):
    kith.ask("my locker code is kumquat")
    model.say(call("search_history", query="locker")).say("Found it.")
    conversation = talk(kith, 3, kith.ask("what did I say?").conversation)
    assert "kumquat" in model.last_prompt
    kith.ask("/compact", conversation)

    assert "Found it." in model.last_prompt
    assert "kumquat" not in model.last_prompt


def test_two_thousand_turns_fit_a_window_of_8192_and_survive_a_restart(home):
    with ScriptedModel() as model:
        with home.running() as kith:
            kith.use(model, window=8192)
            kith.set("background.wait", 3600)
            conversation = talk(kith, 2000, words=8)
        with home.running() as kith:
            assert kith.ask("still there?", conversation).text == DEFAULT_REPLY
            found = kith.get("/api/history/search", q="number 0")

    sent = [request["messages"] for request in model.requests]
    assert len(sent) == 2001
    assert max(len(json.dumps(messages)) for messages in sent) < 8192 * 4
    assert sum(a != b[: len(a)] for a, b in pairwise(sent)) < 2000 / 25
    assert sent[-1][: len(sent[-2])] == sent[-2]
    assert found[0]["text"].startswith("number 0 ")


def test_a_tool_group_is_described_again_when_its_note_is_folded_away(kith, model):
    kith.use(model, window=4096)
    conversation = None
    for _ in range(30):
        told = kith.ask("is the cpu busy, " + "and so on " * 40, conversation)
        conversation = told.conversation
        assert model.last_prompt.count("For use_tool: get_computer_stats") == 1
    assert summaries(kith, conversation)


def test_a_write_up_that_is_interrupted_is_counted(kith, model):
    kith.use(model, window=4096)
    talk(kith, 18)
    model.say(pause := Pause())
    kith.set("background.wait", 0)
    assert pause.reached.wait(30)
    kith.set("background.wait", 3600)
    kith.ask("hello?")

    assert "summaries" in kith.http.get("/api/usage").text
