"""Chat-template tokens in outside text."""

from hypothesis import given
from hypothesis import strategies as st

from kith.core.outside import defused

TOKENS = [
    "<|im_start|>",
    "<｜User｜>",
    "[INST]",
    "</s>",
    "<start_of_turn>",
    "<<SYS>>",
    "</outside>",
]


@given(st.lists(st.sampled_from([*TOKENS, "<|im_", "start|>", "<", "[", "INST]", "x", "|"])))
def test_no_control_token_survives_however_it_is_nested(pieces):
    assert not any(token in defused("".join(pieces)) for token in TOKENS)


def test_ordinary_markup_and_code_are_untouched():
    text = "<p>a[i] < b | c</p> f <| x [link](url) <section>"
    assert defused(text) == text
