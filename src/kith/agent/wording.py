"""Finding where an English reply says, in its own voice, that it has done something."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kith.agent.deeds import DEEDS, VERBS, Deed

ENDS = 3000  # of a longer reply, so many characters at each end are read
LONGEST_SENTENCE = 300

_NOT_ITS_VOICE = r"""(?msx)
    ```.*?(?:```|\Z)
    | ^[ ]*> [^\n]*
    | ^---+$ .*? ^---+$
    | ^\W{0,2} (?: Subject: | (?:Dear|Hi|Hello|Hey) [ \w.]{0,30} ,$ )     # a letter, to its close
      .*? (?: ^(?:\w+[ ])? (?i:best|regards|thanks|sincerely|cheers|love|wishes) ,?[ ]*$ | \Z )
"""
_QUOTED = r'"[^"\n]{0,500}"|“[^”\n]{0,500}”|`[^`\n]{0,500}`'
_ADVERBS = r"(?:(?:just|now|also|already|successfully|then|(?:went|gone) ahead and) )*"
_OPENING = (
    r"(?:(?:yes|ok|okay|sure|sure thing|done|all done|all set|got it|great|alright|of course|so|and"
    r"|no problem|good news|first|then|next|finally|earlier|yesterday|as requested)\W+)*"
)
_SUPPOSING = r"\b(?:if|once|when|after|until|whether|suppose|say|says|said|like|example|try)\b"
_ASIDE = rf"(?:(?:(?!{_SUPPOSING}).){{1,40}}?(?:[,:;] |\s?[—–]\s?| - ))?"
_OWN = rf"{_ASIDE}{_OPENING}i(?:'ve| have|(?:'ll| will)(?= remind))? {_ADVERBS}(.*)"
_PASSIVE = (
    rf"{_OPENING}(.{{1,60}}?) (?:ha(?:s|ve) (?:now )?been|(?:is|are)(?: now|(?= set\b))"
    rf"|(?:was|were)(?=.*successfully)) {_ADVERBS}([\w-]+)(.*)"
)
_HEADLINE = rf"{_OPENING}(file|folder|reminder|alarm|timer|message|e-?mail) (\w+)(.*)"
_NEXT_DEED = rf"(?:,? (?:and|but|so|then)|,) (?:i(?:'ve| have)? )?{_ADVERBS}"
_NO_DEED = r"(?:\w+n't|can|cannot|could|will|not|never|said|think|wish|hope|should|am)\b"
_ONLY_IN_WORDS = r"\b(?:below|above|snippet|you (?:pasted|sent|gave|shared))\b"


class Claim(NamedTuple):
    sentence: str
    deed: Deed
    words: str  # from the verb on, in lower case
    says_i: bool  # "Saved." and "It has been saved." could be about anyone
    at_an_end: bool  # in the reply's first or last paragraph


class Sentence(NamedTuple):
    text: str
    plain: str
    at_an_end: bool


def claims_in(text: str, request: str) -> Iterator[Claim]:
    for sentence, plain, at_an_end in sentences_of(text):
        if VERBS.isdisjoint(re.findall(r"[a-z-]+", plain)) or plain.endswith("?"):
            continue
        clauses, says_i = _clauses(re.sub(r"^[\W\d]+", "", plain))
        for words in clauses:
            if deed := _deed_in(words, request):
                yield Claim(sentence, deed, words, says_i, at_an_end)


def sentences_of(text: str) -> Iterator[Sentence]:
    """Those in the reply's own voice."""
    text = re.sub(_NOT_ITS_VOICE, "", text)
    if len(text) > 2 * ENDS:
        text = f"{text[:ENDS]}\n{text[-ENDS:]}"
    # A quoted name stays, and quoted speech goes.
    text = re.sub(_QUOTED, lambda quote: "`…`" if " " in quote[0] else quote[0], text)
    paragraphs = text.strip().split("\n\n")

    for number, paragraph in enumerate(paragraphs):
        at_an_end = number in (0, len(paragraphs) - 1)
        for sentence in re.split(r"(?<=[.!?])\s+|\n", paragraph):
            start = sentence[:LONGEST_SENTENCE].strip()
            yield Sentence(start, start.lower().replace("’", "'").replace("*", ""), at_an_end)


def _clauses(sentence: str) -> tuple[list[str], bool]:
    """Each begins with its verb. The subject must open the sentence: "once I've saved" does not."""
    if own := re.match(_OWN, sentence):
        return [] if re.match(_NO_DEED, own[1]) else re.split(_NEXT_DEED, own[1]), True
    if turned := re.match(_PASSIVE, sentence) or re.match(_HEADLINE, sentence):
        subject, verb, rest = turned.groups()
        is_real = not re.search(rf"\b(?:no|nothing|none)\b|{_SUPPOSING}", subject)
        return [f"{verb} {subject}{rest}"] if is_real else [], False
    sentence = re.sub(f"^{_OPENING}{_ADVERBS}", "", sentence)
    is_past = re.match(r"(?:[\w-]+ed|sent|ran|wrote)\b(?! \w+ (?:are|is|go|can|will)\b)", sentence)
    return re.split(_NEXT_DEED, sentence) if is_past else [], False


def _deed_in(clause: str, request: str) -> Deed | None:
    verb, rest = re.split(r"(?![\w-])", clause, maxsplit=1)
    if verb not in VERBS or re.search(rf"^ (?:no|none|nothing)\b|{_ONLY_IN_WORDS}", rest):
        return None
    if re.fullmatch(r"(?: (?:it|them|that|this|those|both))?(?: for you| again| now)?\W*", rest):
        rest = f"{rest.rstrip('.!')} {request[:LONGEST_SENTENCE]}"  # which says what "it" is
    return next((d for d in DEEDS if verb in d.verbs.split() and re.match(d.rest, rest)), None)
