"""Cutting a page into parts."""

from itertools import count, cycle

from hypothesis import given
from hypothesis import strategies as st

from kith.core.tokens import estimate
from kith.features.web.parts import Page
from kith.net.address import Url


@given(st.text("ab 1\né語😀", min_size=1, max_size=600), st.lists(st.integers(5, 60), min_size=1))
def test_the_parts_fit_and_make_up_the_page_however_the_room_changes(text, rooms):
    page, read = Page(Url.parse("a.example"), "", text), ""
    for number, room in zip(count(1), cycle(rooms)):
        part, parts = page.part(number, room)
        assert estimate(part) <= room
        read += part
        if parts == number:
            break
    assert read == text
