"""Searching past conversations."""

from datetime import datetime

import pytest

from tests.harness.kith import eventually


def found(kith, words):
    return [row["text"] for row in kith.get("/api/history/search", q=words)]


@pytest.mark.parametrize(
    ("said", "typed"),
    [
        ("We booked the flights", "booking flight"),
        ("We booked the flights", "flig"),
        ("Meet at the Café Zoé", "cafe zoe"),
        ("我想去东京旅行", "东京"),
        ("来週ラーメンを食べる", "ラーメン"),
        ("ฉันชอบกินข้าวผัด", "ข้าวผัด"),
        ("मेरी बहन का नाम प्रिया है", "प्रिया"),
        ("Сестра живёт в Москве", "СЕСТРА"),
    ],
)
def test_words_are_found_in_any_script(kith, said, typed):
    for text in (said, "京东 प्यार unrelated"):
        kith.ask(text)
    assert found(kith, typed) == [said]


@pytest.mark.parametrize(
    "typed", ['"cats', "cats AND", "NEAR(cats", "text:cats*", "-cats", "cats\0"]
)
def test_nothing_typed_is_query_syntax(kith, typed):
    kith.ask("I like cats")
    assert found(kith, typed) == ["I like cats"]
    assert found(kith, '*"^') == []


def test_a_row_says_where_when_and_who(kith, home):
    kith.set("timezone", "Asia/Tokyo")
    conversation = kith.ask("the blue door").conversation
    kith.ask("a door")
    [row] = home.json("history", "search", "blue door", "--limit", 1)

    assert (row["conversation"], row["speaker"]) == (conversation, "you")
    assert datetime.fromisoformat(row["time"]).utcoffset().seconds == 9 * 3600


def test_a_deleted_conversation_leaves_no_bytes_behind(kith, model, home):
    kith.ask("something else")
    model.say("Yes, ", "zanzibarq.")
    conversation = kith.ask("my word is zanzibarq").conversation
    assert home.files_holding("zanzibarq")

    kith.call("DELETE", f"/api/chat/conversations/{conversation}")
    assert found(kith, "zanzibarq") == []
    eventually(lambda: not home.files_holding("zanzibarq"))
    assert found(kith, "else") == ["something else"]
