"""What is kept of a program's output."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from kith.core.tokens import estimate
from kith.sandbox.output import KEPT, Output

SECRET = "QWERTYUIOPASDFGHJKLZXCVBNM"


def text_of(*pieces, tokens=1000):
    output = Output()
    for piece in pieces:
        output.add(piece)
    return output.text(lambda text: text.replace(SECRET, "[blank]"), tokens)


def test_colours_titles_and_redrawn_lines_become_plain_text():
    printed = b"\x1b]0;title\x07\x1b[1;31mred\x1b(B\x1b[m\r\n 10%\r100%\n\xc3", b"\xa9\ttab\x07"
    assert text_of(*printed) == "red\n100%\né\ttab"


@given(st.lists(st.binary(max_size=300) | st.sampled_from([b"\x1b", b"\x1b[", b"\r"])))
def test_any_bytes_fit_and_cannot_drive_a_terminal(pieces):
    text = text_of(*pieces, tokens=60)
    assert estimate(text) <= 60
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", text)


@settings(max_examples=30)
@given(st.integers(0, 40), st.sampled_from([100, 3000, 15_000]), st.sampled_from([100, 10**6]))
def test_no_cut_leaves_part_of_a_secret(shift, copies, tokens):
    text = text_of(b"." * shift, SECRET.encode() * copies, b"." * shift, tokens=tokens)
    assert not re.search("[A-Z]", text)


def test_of_endless_output_only_the_two_ends_are_held():
    text = text_of(b"first", *[b"x" * 65_536] * 200, b"last", tokens=10**6)
    assert (text[:5], text[-4:]) == ("first", "last")
    assert len(text) < 2 * KEPT
