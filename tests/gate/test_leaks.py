"""Which addresses and searches are free once the model has read outside text."""

import base64

import pytest

from kith.core.consent import Decision
from kith.core.entries import Call, Message, Reply, Step
from kith.core.labels import WORKSPACE, Labels
from kith.gate.leaks import is_vouched_for, telling_words
from kith.net.address import Url

PLACE = {"id": 1, "conversation": "c", "turn": 1}
PRIVATE = Labels((WORKSPACE,), private=True)
DIARY = "The code is Zanzibár, account 4417 1234. Dr Okafor called about the 糖尿病 results."


def said(text, **more):
    return Message(**PLACE, text=text, **more)


def step(effect, output, *, status="done", **more):
    call, decision = Call(id="", name="t", arguments=""), Decision(verdict="go", effect=effect)
    fields = {"origin": "model", "call": call, "tool": "t", "title": "", "decision": decision}
    return Step(**PLACE, **fields, output=output, status=status, **more)


SEEN = [
    said("Compare https://mine.example/plan with the news, and find train times to Porto"),
    step("fetch", "A row. Also see https://snippet.example/a", listed=["https://row.example/a"]),
    step("fetch", "Lisbon results: [next](https://page.example/next)"),
    step("fetch", "Not found: https://error.example/", status="failed"),
    step("look", "There is no zone https://echo.example/ okafor"),
    step("read", f"{DIARY} https://file.example/", labels=PRIVATE),
]


@pytest.mark.parametrize(
    ("address", "free", "free_with_private_text"),
    [
        ("https://mine.example/plan", True, True),
        ("http://www.mine.example/plan/#top", True, True),
        ("https://row.example/a", True, True),
        ("https://page.example/next", True, False),
        ("https://snippet.example/a", True, False),
        ("https://mine.example/plan?x=1", False, False),
        ("https://mine.example/pl%61n", False, False),
        ("https://mine.example:8443/plan", False, False),
        ("https://x.mine.example/plan", False, False),
        ("https://page.example/nex", False, False),
        ("https://error.example/", False, False),
        ("https://echo.example/", False, False),
        ("https://file.example/", False, False),
    ],
)
def test_an_address_is_free_only_if_code_took_it(address, free, free_with_private_text):
    found = [is_vouched_for(Url.parse(address), SEEN, private) for private in (False, True)]
    assert found == [free, free_with_private_text]


@pytest.mark.parametrize(
    "query",
    [
        "train times to Porto",
        "the best Lisbon results in 2027",
        "cheap hotels near the river",
        "天气",
        "मौसम कैसा है?",
        "“C++” or C#: which one’s faster (x86-64)?",
    ],
)
def test_a_search_in_public_or_plain_new_words_tells_nothing(query):
    assert telling_words(query, SEEN) == []


@pytest.mark.parametrize(
    "query",
    [
        *(
            "zanzibar",
            "ZANZIBÁR news",
            "zan\u200bzibar",
            "ｚａｎｚｉｂａｒ",
            "anziba",
            "xxzanzibarxx",
        ),
        *("z a n z i b a r", "zan-zib-ar", "okafor", "4417", "糖尿病怎么治"),
        base64.b64encode(b"code is Zanzibar").decode(),
        b"Okafor".hex(),
        "79 107 97 102 111 114",
        *("rabiznaz", "soup 4 4 1 7", "x4417", "-.-. --- -.. . .. ... --.. .- -."),
        *(
            "soup" + "".join(chr(start + ord(c)) for c in "code")
            for start in (0xE0000, 0x2800, 0xE0100)
        ),
    ],
)
def test_a_private_word_is_noticed_in_the_usual_disguises(query):
    assert telling_words(query, SEEN)


@pytest.mark.parametrize(
    ("earlier", "query"),
    [
        *(("", q) for q in ("cana a ryxq a zjvk", "fpwkvjzqxyranac", "ȼanaryxqzjvkwpfb")),
        ("", "soup" + "\u0591\u0592" * 2),
        ("cana", "ryxq"),
    ],
)
def test_most_of_a_long_secret_is_noticed_even_over_two_searches(earlier, query):
    seen = [step("read", "canaryxqzjvkwpfb", labels=PRIVATE), step("fetch", "", sent=earlier)]
    assert telling_words(query, seen)


def test_a_word_that_was_already_sent_is_not_asked_about_again():
    sent = step("fetch", "Nothing.", sent="Okafor")
    assert telling_words("Okafor clinic", [*SEEN, sent]) == []


def test_an_earlier_reply_stands_for_the_private_text_that_left_the_window():
    reply = Reply(**PLACE, text="Your code is Zanzibar.", labels=PRIVATE)
    now = said("go on").model_copy(update={"turn": 2})
    assert telling_words("zanzibar", [reply, now]) == ["zanzibar"]
