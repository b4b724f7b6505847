"""Whether an address or a search could carry away what the model has read."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from kith.core.audience import Effect
from kith.core.cards import Picture
from kith.core.entries import Entry, Message, Reply, Step, Summary
from kith.net.address import Url, addresses_in
from kith.search.words import UNSPACED

SHORTEST_PIECE = 5  # of a word, or of one spelled out with gaps
SHORTEST_NUMBER = 3
TELLING_RUN = 8  # so many letters in a row of a longer secret give it away
LONGEST_PLAIN_WORD = 16
MOST_NEW_DIGITS = 6  # a year and a day, but not a number in code
MOST_SIGNS = 12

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
    as_written = " ".join(_public_texts(entries))
    public, private = _folded(as_written), _folded(" ".join(_private_texts(entries)))
    known, secret = set(_words(public)) | _COMMON, set(_words(private))
    words = _words(_folded(sent))

    new = [word for word in dict.fromkeys(words) if word not in known]
    if new and any(isinstance(e, Step) and isinstance(e.card, Picture) for e in entries):
        return new  # any of them may have been read off the picture
    digits = sum(map(str.isdigit, "".join(new)))
    telling = [
        word
        for word in new
        if word in secret
        or (len(word) >= SHORTEST_PIECE and word in private and word not in public)
        or len(word) > LONGEST_PLAIN_WORD
        or (digits > MOST_NEW_DIGITS and any(map(str.isdigit, word)))
    ]
    before = _words(
        _folded(" ".join(e.sent for e in entries if isinstance(e, Step) and _has_fetched(e)))
    )
    return (
        telling
        or _spelled_out(words, secret - known, known)
        or _in_pieces(before, [word for word in words if word not in known], secret - known)
        or _in_signs(sent, as_written)
    )


def _in_pieces(before: list[str], new: list[str], secrets: set[str]) -> list[str]:
    """The secrets of which the new words hold a long run, alone or after what was last sent."""
    joined = "".join(before)[1 - TELLING_RUN :] + "".join(new)
    runs = {*_runs(joined), *_runs(joined[::-1])}
    return sorted(word for word in secrets if not runs.isdisjoint(_runs(word))) if runs else []


def _runs(text: str) -> Iterator[str]:
    return (text[at : at + TELLING_RUN] for at in range(len(text) - TELLING_RUN + 1))


def _spelled_out(words: list[str], secrets: set[str], known: set[str]) -> list[str]:
    """The secrets that stand in the words with gaps, inside another word, or backwards."""
    joined, plain = "".join(words), " ".join(word for word in words if word in known)
    both_ways = f"{joined} {joined[::-1]}"
    return sorted(
        word
        for word in secrets
        if len(word) >= (SHORTEST_PIECE if word.isalpha() else SHORTEST_NUMBER)
        and word in both_ways
        and word not in plain
    )


def _in_signs(sent: str, public: str) -> list[str]:
    """What is no letter or digit is in no word, and is sent all the same."""
    signs = [
        c
        for at, c in enumerate(sent)
        if not (c.isalnum() or c == " " or _is_a_vowel_sign(sent, at))
    ]
    if any(
        not c.isascii() and unicodedata.category(c)[0] != "P" and c not in public for c in signs
    ):
        return ["unusual characters"]
    return ["many signs"] if len(signs) > MOST_SIGNS else []


def _is_a_vowel_sign(text: str, at: int) -> bool:
    """A mark that closely follows a letter of its own script."""

    def script(character: str) -> str:
        return unicodedata.name(character, "").partition(" ")[0]

    letters = filter(str.isalpha, text[max(at - 3, 0) : at])
    return unicodedata.category(text[at])[0] == "M" and script(text[at]) in map(script, letters)


def _has_fetched(step: Step) -> bool:
    return step.status == "done" and bool(step.decision and step.decision.effect is Effect.FETCH)


def _public_texts(entries: Iterable[Entry]) -> Iterator[str]:
    """No other result counts, since a model could have a tool echo a secret."""
    for entry in entries:
        if isinstance(entry, Message) and not entry.labels.private:
            yield entry.text
        elif isinstance(entry, Step) and _has_fetched(entry):
            yield from (entry.output, entry.sent)


def _private_texts(entries: Sequence[Entry]) -> Iterator[str]:
    """What the model wrote in earlier turns counts, as its source may have left the window."""
    earlier = (entry for entry in entries if entry.turn != entries[-1].turn)
    written = {e.id: e.text for e in earlier if e.labels.private and isinstance(e, Message | Reply)}
    yield from written.values()
    for summary in entries:
        if isinstance(summary, Summary) and summary.labels.private:
            yield from (summary.text, *summary.excerpts)
    for step in entries:
        if isinstance(step, Step) and step.labels.private:
            yield from (step.output, *step.paths)
        if isinstance(step, Step) and step.reply in written:
            yield from map(str, [*step.arguments, *step.arguments.values()])
            yield "" if _has_fetched(step) else step.output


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
