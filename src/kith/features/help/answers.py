"""Help's answers, in Markdown with links into the web app."""

import re
import textwrap

from kith.agent.toolbox import Toolbox
from kith.features.help.topics import Topic, quoted, sayings, topics_of, unlinked
from kith.features.help.wording import alike, key_words
from kith.search.lookup import Lookup

SHOWN = 3
MANUAL = "[Help](/help)"
HINT = "From Kith's manual. Use it, with its link, only if the question is about this app:"
HINTED = (280, 220)  # characters for each passage with its link: about 150 tokens in all


def answer(tools: Toolbox, question: str) -> str:
    if not (found := topics_of(tools).nearest(question)[:SHOWN]):
        return f"Kith's manual has nothing on that. All of it is in {MANUAL}."
    first, *others = (f"[{topic.title}]({topic.link}): {topic.text}" for topic in found)
    related = "\n".join(f"- {line}" for line in others)
    return f"{first}\n\nSee also:\n\n{related}" if others else first


def hint(tools: Toolbox, question: str) -> str:
    """For a model that has to judge whether the question is about Kith."""
    found = zip(topics_of(tools).nearest(question), HINTED, strict=False)
    return "\n".join([HINT, *(_excerpt(topic, question, room) for topic, room in found)])


def _excerpt(topic: Topic, question: str, room: int) -> str:
    """A passage that is too long is given from the sentence that fits the question best."""
    link, text = f"[{topic.heading}]({topic.link}):", unlinked(topic.text)
    if len(link) + len(text) >= room:
        starts = {str(s.start()): s[0] for s in re.finditer(r"\S.*?(\.\s|$)", text)}
        best = Lookup(starts).best(" ".join(map(alike, key_words(question))), 1)
        text = text[int(best[0]) :] if best else text
    return textwrap.shorten(f"{link} {text}", room, placeholder="…")


def overview(tools: Toolbox, usable: list[str]) -> str:
    """`usable` says what each group of tools that is switched on is about."""
    said = "\n".join(f"- {each.label}: {quoted(each.examples)}" for each in sayings(tools))
    groups = "\n".join(f"- {about}" for about in usable)
    commands = ", ".join(f"`/{command.name}`" for command in tools.slash)
    return (
        f"Talk about anything, in your own words. I have [tools](/settings/tools) for:\n\n{groups}"
        f"\n\nThese need no model:\n\n{said}\n\n"
        f"Nor do the commands: {commands}. There is more in {MANUAL}."
    )
