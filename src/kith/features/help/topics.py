"""All that help can point to: commands, settings, tools, sayings and the manual."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from pydantic import Field

from kith.agent.toolbox import Toolbox
from kith.core.shape import Shape
from kith.features.help.manual import manual, passages
from kith.features.help.wording import alike, key_words
from kith.search.lookup import Lookup
from kith.settings.address import address_of

CANDIDATES = 40
_GENERATED = "settings"  # that page only repeats the declarations


class Topic(Shape):
    kind: Literal["command", "setting", "saying", "tool", "page"]
    title: str
    text: str = Field(description="One line of Markdown.")
    link: str = Field(description="Its address in the web app.")


class Sayings(Shape):
    label: str
    examples: list[str]


class Topics:
    def __init__(self, tools: Toolbox) -> None:
        found = [*_declared(tools), *_written()]
        self._all = [topic for topic, _ in found]
        self._words = Lookup({str(at): words for at, (_, words) in enumerate(found)})
        # A title leads to its first passage.
        first = {topic.title: at for at, topic in reversed(list(enumerate(self._all)))}
        self._titles = Lookup({str(at): title for title, at in first.items()})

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
        words = " ".join(map(alike, key_words(question)))
        return self.holding(question) or self._one_of_each(self._words.best(words, CANDIDATES))

    def names_a_setting(self, question: str, *, in_part: bool) -> bool:
        words = set(key_words(question)) - {"setting", "settings"}
        titles = (set(key_words(topic.title)) for topic in self._all if topic.kind == "setting")
        return any(words <= title if in_part else words == title for title in titles)

    def _one_of_each(self, found: list[str]) -> list[Topic]:
        best: dict[tuple[str, str], Topic] = {}
        for topic in (self._all[int(at)] for at in found):
            best.setdefault((topic.link, topic.title), topic)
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


def _declared(tools: Toolbox) -> Iterator[tuple[Topic, str]]:
    """Each with the words by which it is found."""
    for command in tools.slash:
        text, link = f"{command.about}. Type `{command.usage}`.", "/help#commands"
        topic = Topic(kind="command", title=f"/{command.name}", text=text, link=link)
        yield topic, f"{command.name} {command.about} slash command conversation"

    for setting in tools.features.settings():
        if setting.section:
            text = f"{setting.description} In `kith config` it is `{setting.key}`."
            link = address_of(setting)
            words = [setting.key, setting.title, setting.description, *setting.choices.values()]
            topic = Topic(kind="setting", title=setting.title, text=text, link=link)
            yield topic, " ".join([*words, setting.section, "setting"])

    for each in sayings(tools):
        text = f"Say {quoted(each.examples)}."
        topic = Topic(kind="saying", title=each.label, text=text, link="/help#say")
        yield topic, f"{each.label} {text}"

    for _, tool in tools.all():
        text = f"{tool.about} Ask for it in your own words.".strip()
        topic = Topic(kind="tool", title=tool.label, text=text, link="/settings/tools")
        yield topic, f"{tool.label} tool"


def _written() -> Iterator[tuple[Topic, str]]:
    for page in manual().values():
        for section in page.sections if page.name != _GENERATED else ():
            title, link = page.title, f"/help/{page.name}"
            if section.level > 1:
                title, link = f"{title}: {section.title}", f"{link}#{section.anchor}"
            for text in passages(section.text):
                words = re.sub(r"]\([^)]*\)", "", text)
                yield Topic(kind="page", title=title, text=text, link=link), f"{title} {words}"
