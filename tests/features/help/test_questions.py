"""Questions about Kith get the manual's answer, and those that only look so get the model's."""

import re
import tomllib
from pathlib import Path

import pytest

from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES
from kith.features.help.answers import HINT, answer
from tests.harness.model import DEFAULT_REPLY, call

QUESTIONS, EVERYDAY = (
    tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
    for name in ("questions.toml", "everyday_questions.toml")
)
TOOLS = Toolbox(FEATURES)
IN_DOUBT = "how can I get the weather in celsius instead of fahrenheit"


def hint_for(question):
    return TOOLS.direct.hint(question, (), lambda _tool: True)


def manuals_words_for(question):
    if not (found := TOOLS.direct.match(question)):
        return hint_for(question)
    return answer(TOOLS, question) if found[1] else "[Help](/help)"


def test_no_look_alike_is_taken_from_the_model():
    assert list(filter(TOOLS.direct.match, QUESTIONS["others"] + EVERYDAY["others"])) == []


@pytest.mark.parametrize(
    ("question", "place", "words"),
    [
        ("how do I delete a conversation", "conversations#delete-a-conversation", "**Delete**"),
        ("/help regenerate", "long-conversations#edit-a-message", "**Regenerate**"),
        ("how do I set a budget in Kith", "long-conversations#budgets", "under Settings"),
        ("how do I delete the run history", "runs#keep-or-delete", "**Delete run history**"),
        ("how do I add a fallback model in Kith", "models#fallbacks", "under Settings"),
        ("how do I undo a summary", "long-conversations#", "**Undo**"),
        ("how do I make a project?", "conversations#make-a-project", "**New project**"),
    ],
)
def test_the_first_answer_is_the_passage_that_says_how(question, place, words):
    topic = question.removeprefix("/help ")
    first = answer(TOOLS, topic).splitlines()[0]

    assert topic != question or TOOLS.direct.match(question)
    assert f"](/help/{place}" in first.partition("): ")[0]
    assert words in first


@pytest.mark.parametrize(
    "task",
    ["make a project plan", "make a project in Jira", "write a summary", "undo a commit"],
)
def test_a_question_that_is_nearly_a_heading_is_left_to_the_model(task):
    assert not TOOLS.direct.match(f"how do I {task}?")


def test_most_look_alikes_cost_no_tokens():
    assert len(list(filter(hint_for, EVERYDAY["others"]))) <= 18  # of 40


def test_everyday_questions_get_the_right_page_and_many_need_no_model():
    own = {"settings": "/settings/general#", "help": "/help[#)]"}
    missed = [
        question
        for question, page in EVERYDAY["kith"].items()
        if not re.search(
            rf"(?m)^(- )?\[[^]]*]\((/help/{page}[#)]|{own.get(page, '$')})",
            manuals_words_for(question),
        )
    ]

    assert len(missed) <= 4, missed  # of 40
    assert len(list(filter(TOOLS.direct.match, EVERYDAY["kith"]))) >= 18
    assert max(len(hint_for(question)) for question in EVERYDAY["kith"]) <= 600


def test_nine_in_ten_plain_questions_get_their_answer(kith, model):
    missed = []
    for question, pattern in QUESTIONS["kith"].items():
        told = kith.ask(question)
        said = told.text if told.steps else model.last_prompt.partition(HINT)[2]
        if not (re.search(pattern, said) and "](/" in said):
            missed.append(question)
    assert len(missed) <= len(QUESTIONS["kith"]) // 10, missed


def test_in_doubt_a_model_without_tools_reads_the_manual_in_one_call(kith, model):
    model.listing["supported_parameters"] = ["temperature"]
    kith.use(model, "plain")
    told = kith.ask(IN_DOUBT)

    assert (told.text, told.steps, len(model.requests)) == (DEFAULT_REPLY, [], 1)
    assert "tools" not in model.requests[0]
    assert "(/settings/general#weather.units)" in model.last_prompt.partition(HINT)[2]


def test_a_hint_is_replayed_unchanged_and_given_once_to_each_version(kith, model):
    told = kith.ask(IN_DOUBT)
    kith.branch(kith.entries(told.conversation)[0]["id"])
    first = model.requests[-1]["messages"]
    kith.ask("Thanks", told.conversation)

    assert model.requests[-1]["messages"][: len(first)] == first
    assert model.last_prompt.count(HINT) == 1


@pytest.mark.parametrize("text", ["how do I make pancakes", "I like a conversation in celsius"])
def test_a_weak_match_or_another_shape_adds_nothing(kith, model, text):
    kith.ask(text)
    assert HINT not in model.last_prompt


def test_no_hint_is_given_with_the_tool_off(kith, model):
    kith.call("PUT", "/api/tools/get_help", {"rule": "off"})
    kith.ask(IN_DOUBT)
    assert HINT not in model.last_prompt


def test_with_no_model_a_doubtful_question_is_answered_from_the_manual(home):
    with home.running() as kith:
        assert "(/settings/general#weather.units)" in kith.ask(IN_DOUBT).text
        assert kith.ask("how do I make pancakes").steps == []


def test_after_a_models_reply_only_a_question_that_names_kith_is_taken(kith):
    conversation = kith.ask("I have just installed VS Code").conversation

    assert kith.ask("How do I change the theme?", conversation).text == DEFAULT_REPLY
    assert "#theme" in kith.ask("How do I change the theme in Kith?", conversation).text


def test_the_model_is_offered_the_manual_when_kith_is_named(kith, model):
    model.say(call("use_tool", name="get_help", arguments={"question": "bright colours theme"}))
    told = kith.ask("I wish Kith were less gloomy")

    assert "get_help" in model.requests[0]["messages"][-1]["content"]
    assert "/settings/general#theme" in told.steps[0]["output"]


def test_every_listed_saying_without_a_slot_is_answered_with_no_model(kith):
    examples = [say for each in kith.get("/api/help/sayings") for say in each["examples"]]
    plain = [say for say in examples if say.islower()]

    assert "what time is it" in plain
    assert [say for say in plain if not TOOLS.direct.match(say)] == []


def test_nine_in_ten_plain_questions_get_their_answer_with_no_model(kith):
    asked = tomllib.loads(Path(__file__).with_name("direct_questions.toml").read_text("utf-8"))
    missed = []
    for question, pattern in asked.items():
        told = kith.ask(question)
        is_direct = [step["origin"] for step in told.steps] == ["direct"]
        if not (is_direct and re.search(pattern, told.text) and "](/" in told.text):
            missed.append(question)
    assert len(missed) <= len(asked) // 10, missed
