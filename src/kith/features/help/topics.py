"""All that help can point to: commands, settings, tools, sayings and the manual."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from pydantic import Field

from kith.agent.toolbox import Toolbox
from kith.core.shape import Shape
from kith.features.help.manual import manual, passages
from kith.features.help.wording import alike, key_words
from kith.search.lookup import Lookup, Scored
from kith.search.words import MOST_WORDS
from kith.settings.address import address_of

CANDIDATES = 40
_WEIGHT = {"setting": 1.2, "command": 1.2, "tool": 0.7}  # a tool's line does not say how
_GENERATED = "settings"  # that page only repeats the declarations
_ROUTE = re.compile(r"/api/|`(GET|POST|PUT|PATCH|DELETE)\b")
_CONTROL = re.compile(r"\*\*(.+?)\*\*")  # the manual writes a button's or a menu's name in bold


class Topic(Shape):
    kind: Literal["command", "setting", "saying", "tool", "page"]
    title: str
    text: str = Field(description="One line of Markdown.")
    link: str = Field(description="Its address in the web app.")

    @property
    def heading(self) -> str:
        """Its title without that of its page."""
        return self.title.split(": ", 1)[-1]

    @property
    def place(self) -> tuple[str, str]:
        """The same for all the passages of a section."""
        return self.link, self.title


class Sayings(Shape):
    label: str
    examples: list[str]


class Topics:
    def __init__(self, tools: Toolbox) -> None:
        found = [*_declared(tools), *_written()]
        self._all = [topic for topic, _ in found]
        headings = {str(at): topic.title for at, topic in enumerate(self._all)}
        self._words = Lookup({str(at): words for at, (_, words) in enumerate(found)}, headings)
        # A title leads to its first passage.
        first = {topic.title: at for at, topic in reversed(list(enumerate(self._all)))}
        self._titles = Lookup({str(at): self._all[at].heading for at in first.values()})
        self._controls = Lookup(
            {str(at): " ".join(_CONTROL.findall(topic.text)) for at, topic in enumerate(self._all)}
        )

    def holding(self, question: str, *, unfinished: bool = False) -> list[Topic]:
        """Those with every key word. Names and commands come before prose."""
        wanted = [alike(word) for word in key_words(question) or question.split()]
        titled = self._titles.holding(wanted, CANDIDATES, unfinished=unfinished)
        found = self._words.holding(wanted, CANDIDATES, unfinished=unfinished)

        def standing(at: str) -> int:
            kind = self._all[int(at)].kind
            if at in titled:
                return 2 if kind in ("page", "tool") else 0
            return 1 if kind in ("command", "setting") else 3

        return self._one_of_each(sorted([*titled, *found], key=standing))

    def nearest(self, question: str) -> list[Topic]:
        """Best first, though none may hold every word.

        What is named by all the words, in its heading or as a control, beats what mentions them.
        """
        found = self._scored(question)
        said = set(question.lower().split())
        words = key_words(question)[:MOST_WORDS]
        wanted = [alike(word) for word in words]
        headed = {self._all[int(at)].title for at in self._titles.holding(wanted, CANDIDATES)}
        controls = self._controls.holding(wanted, CANDIDATES)

        def worth(at: str) -> tuple[bool, bool, float]:
            topic, (bm25, coverage, _) = self._all[int(at)], found[at]
            is_route = _ROUTE.search(topic.text) or topic.link.endswith("#api")  # seldom meant
            weight = 0.5 if is_route else _WEIGHT.get(topic.kind, 1)
            # Even a plain verb tells "Set a PIN" from "/pin".
            is_led = topic.heading.lower().partition(" ")[0] in said
            is_command = topic.kind == "command" and topic.title[1:] in said and coverage == 1
            is_headed = is_command or (weight >= 1 and topic.title in headed)
            is_control = len(wanted) > 1 and at in controls and not is_headed
            return is_headed, is_control, bm25 * coverage**2 * weight * (1.3 if is_led else 1)

        def fit(at: str) -> tuple[int, bool, int]:
            """A section's shortest line scores best, but seldom says how."""
            is_how = self._all[int(at)].text.lower().startswith(tuple(f"to {w}" for w in words))
            return found[at].words, is_how or at in controls, -int(at)

        passage = {self._all[int(at)].place: at for at in sorted(found, key=fit)}
        ranked = (self._all[int(at)] for at in sorted(found, key=worth, reverse=True))
        return self._one_of_each([passage[topic.place] for topic in ranked])

    def coverage(self, question: str, least_words: int = 1) -> float:
        """The largest share of its key words that one topic holds."""
        found = self._scored(question).values()
        return max((each.coverage for each in found if each.words >= least_words), default=0)

    def titled(self, words: Sequence[str], *kinds: str) -> list[Topic]:
        """Those of these kinds whose heading holds every word."""
        found = self._titles.holding([alike(word) for word in words], CANDIDATES)
        return [topic for topic in self._one_of_each(found) if topic.kind in kinds]

    def has_control(self, words: Sequence[str]) -> bool:
        """Whether the buttons and menus that one passage names hold every word."""
        return bool(self._controls.holding(words, 1))

    def _scored(self, question: str) -> dict[str, Scored]:
        return self._words.scored([alike(word) for word in key_words(question)[:MOST_WORDS]])

    def _one_of_each(self, found: list[str]) -> list[Topic]:
        best: dict[tuple[str, str], Topic] = {}
        for topic in (self._all[int(at)] for at in found):
            best.setdefault(topic.place, topic)
        return list(best.values())


@lru_cache(maxsize=1)
def topics_of(tools: Toolbox) -> Topics:
    return Topics(tools)


def sayings(tools: Toolbox) -> list[Sayings]:
    """What needs no model, under the label of the tool that it calls."""
    examples: dict[str, list[str]] = {}
    for request in tools.features.gather("requests"):
        if tool := tools.find(request.tool):
            examples.setdefault(tool.label, []).extend(request.examples)
    return [Sayings(label=label, examples=said) for label, said in examples.items()]


def quoted(examples: list[str]) -> str:
    return ", ".join(f"“{example}”" for example in examples[:3])


def unlinked(text: str) -> str:
    return re.sub(r"\[([^][]*)]\([^)]*\)", r"\1", text)


def _declared(tools: Toolbox) -> Iterator[tuple[Topic, str]]:
    """Each with the words, besides its title, by which it is found."""
    for command in tools.slash:
        text, link = f"{command.about}. Type `{command.usage}`.", "/help#commands"
        topic = Topic(kind="command", title=f"/{command.name}", text=text, link=link)
        yield topic, f"{command.about} slash command conversation"

    for setting in tools.features.settings():
        if setting.section:
            text = f"{setting.description} In `kith config` it is `{setting.key}`."
            link = address_of(setting)
            words = [setting.key, setting.description, *setting.choices.values()]
            topic = Topic(kind="setting", title=setting.title, text=text, link=link)
            yield topic, " ".join([*words, setting.section, "setting"])

    for each in sayings(tools):
        text = f"Say {quoted(each.examples)}."
        topic = Topic(kind="saying", title=each.label, text=text, link="/help#say")
        yield topic, text

    for _, tool in tools.all():
        text = f"{tool.about} Ask for it in your own words.".strip()
        topic = Topic(kind="tool", title=tool.label, text=text, link="/settings/tools")
        yield topic, "tool"


def _written() -> Iterator[tuple[Topic, str]]:
    for page in manual().values():
        for section in page.sections if page.name != _GENERATED else ():
            title, link = page.title, f"/help/{page.name}"
            if section.level > 1:
                title, link = f"{title}: {section.title}", f"{link}#{section.anchor}"
            for text in passages(section.text):
                yield Topic(kind="page", title=title, text=text, link=link), unlinked(text)
