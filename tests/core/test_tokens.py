"""Counting and clipping without a tokenizer."""

from hypothesis import given
from hypothesis import strategies as st

from kith.core.tokens import clipped, estimate


@given(st.text(max_size=300), st.integers(1, 200))
def test_a_clip_is_the_longest_start_that_fits(text, tokens):
    start = clipped(text, tokens)
    assert text.startswith(start)
    assert estimate(start) <= tokens
    assert start == text or estimate(text[: len(start) + 1]) > tokens
