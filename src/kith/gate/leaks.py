"""Whether an address or a search could carry away what the model has read."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from kith.core.audience import Effect
from kith.core.entries import Entry, Message, Step
from kith.net.address import Url, addresses_in
from kith.search.words import UNSPACED

SHORTEST_PIECE = 5  # of a word, or of one spelled out with gaps
LONGEST_PLAIN_WORD = 16
MOST_NEW_DIGITS = 6  # a year and a day, but not a number in code

_COMMON = frozenset(
    """
    a about after all an and any are as at be before best between by can do does for from get has
    have how i if in into is it its me my near new no not of on or s that the their there this to
    vs was what when where which who why will with you your
    """.split()  # noqa: SIM905
)


def is_vouched_for(address: Url, entries: Sequence[Entry], holds_private: bool) -> bool:
    """Whether code, and not the model, took this address from somewhere."""
    wanted = address.page
    return any(found.page == wanted for found in _known_addresses(entries, holds_private))


def _known_addresses(entries: Sequence[Entry], holds_private: bool) -> Iterator[Url]:
    for entry in reversed(entries):
        if isinstance(entry, Message) and not (entry.labels.sources and holds_private):
            yield from addresses_in(entry.text)
        elif isinstance(entry, Step) and _has_fetched(entry):
            yield from map(Url, entry.listed)
            # The choice among a page's links is a message too, but only if there is one to tell.
            yield from () if holds_private else addresses_in(entry.output)


def telling_words(sent: str, entries: Sequence[Entry]) -> list[str]:
    """The words of `sent` that are only in private text, or that look like code for some."""
    public = _folded(" ".join(_public_texts(entries)))
    private = _folded(" ".join(_private_texts(entries)))
    known, secret = set(_words(public)) | _COMMON, set(_words(private))
    words = _words(_folded(sent))

    new = [word for word in dict.fromkeys(words) if word not in known]
    digits = sum(map(str.isdigit, "".join(new)))
    telling = [
        word
        for word in new
        if word in secret
        or (len(word) >= SHORTEST_PIECE and word in private and word not in public)
        or len(word) > LONGEST_PLAIN_WORD
        or (digits > MOST_NEW_DIGITS and any(map(str.isdigit, word)))
    ]
    joined, plain = "".join(words), " ".join(word for word in words if word in known)
    long_secrets = (word for word in secret - known if len(word) >= SHORTEST_PIECE)
    return telling or sorted(word for word in long_secrets if word in joined and word not in plain)


def _has_fetched(step: Step) -> bool:
    return step.status == "done" and bool(step.decision and step.decision.effect is Effect.FETCH)


def _public_texts(entries: Iterable[Entry]) -> Iterator[str]:
    """No other result counts, since a model could have a tool echo a secret."""
    for entry in entries:
        if isinstance(entry, Message):
            yield entry.text
        elif isinstance(entry, Step) and _has_fetched(entry):
            yield from (entry.output, *map(str, entry.arguments.values()))


def _private_texts(entries: Sequence[Entry]) -> Iterator[str]:
    """An earlier reply counts, since what it was made from may have left the window."""
    for entry in entries:
        if entry.labels.private and isinstance(entry, Step):
            yield from (entry.output, *entry.paths)
        elif (
            entry.labels.private and not isinstance(entry, Step) and entry.turn != entries[-1].turn
        ):
            yield entry.text


def _folded(text: str) -> str:
    """Without case, accents or invisible characters, any of which could disguise a word."""
    if text.isascii():
        return text.lower()
    plain = unicodedata.normalize("NFKD", text.casefold())
    hidden = {ord(c) for c in set(plain) if unicodedata.category(c) in ("Mn", "Mc", "Cf")}
    return unicodedata.normalize("NFC", plain.translate(dict.fromkeys(hidden)))


def _words(text: str) -> list[str]:
    """In a script without spaces, each two neighbouring characters count as a word."""
    pairs = re.findall(f"(?=({UNSPACED.pattern}{{2}}))", text)
    return re.findall(r"[^\W_]+", UNSPACED.sub(" ", text)) + pairs
