"""Questions about Kith are answered with no model, and those that only look so are not."""

import re
import tomllib
from pathlib import Path

import pytest

from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES
from tests.harness.model import DEFAULT_REPLY, call

QUESTIONS = tomllib.loads(Path(__file__).with_name("questions.toml").read_text("utf-8"))
TOOLS = Toolbox(FEATURES)


@pytest.mark.parametrize("question", QUESTIONS["others"])
def test_a_look_alike_is_left_to_the_model(question):
    assert TOOLS.direct.match(question) is None


def test_nine_in_ten_questions_about_kith_get_their_answer_with_no_model(kith):
    missed = []
    for question, pattern in QUESTIONS["kith"].items():
        told = kith.ask(question)
        is_direct = [step["origin"] for step in told.steps] == ["direct"]
        if not (is_direct and re.search(pattern, told.text) and "](/" in told.text):
            missed.append(question)
    assert len(missed) <= len(QUESTIONS["kith"]) // 10, missed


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
