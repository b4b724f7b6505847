"""The shapes of a question about how something is done. Every message is held against them."""

import re

# A shape opens a sentence or a clause, so "I'm locked out, how do I get in?" has one.
_START = r"""
    (^|[,.;:!?-]\s) ((hey|hi|ok|okay|so|and|but|um|kith|please)\W+)*
    (((can|could)\ you\ |do\ you\ )?(please\ )?(know|explain|(tell|show|remind)\ me)\ )?
"""
_HOW_TO = r"""
    how\ (to|i|(do|can|could|would)\ (i|we|you|one))
  | where(['\u2019]?s|\ (is|are|do|does|did|can|would|to|i))
  | (is|are)\ there\ (an?|any|some)(\ \w+)?\ (way|command|setting|option|shortcut|button|key)s?
  | is\ it\ possible | any\ way
  | (what|which)(['\u2019]?s|\ is)?(\ the)?(\ \w+)?
    \ (way|command|setting|option|shortcut|hotkey|button)s?
  | what\ (can|do)\ i\ (say|type|press|click|do)
"""
# These as often ask Kith to do something, or to talk.
_LOOSE = r"""
    (can|could)\ i | (can|does|is|will)\ (kith|this\ app) | (do|will|are)\ you | is\ there
  | how\ (does|long|many) | what\ (does|happens) | why\ (do|does|is|can|won|doesn)(['\u2019]?t)?
  | (how|where|what)\ should\ i | i\ (want|need|can['\u2019]?t|cannot|forgot) | i['\u2019]?d\ like
"""
HOW_TO = re.compile(rf"{_START}({_HOW_TO})\b", re.IGNORECASE | re.VERBOSE)
ANY_SHAPE = re.compile(rf"{_START}({_HOW_TO}|{_LOOSE})\b", re.IGNORECASE | re.VERBOSE)
_LONGEST = 200  # a longer message is about the person's own matter


def could_ask_for_help(question: str) -> bool:
    return len(question) <= _LONGEST and bool(ANY_SHAPE.search(question))
