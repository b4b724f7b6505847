"""Help's answers, in Markdown with links into the web app."""

from kith.agent.toolbox import Toolbox
from kith.features.help.topics import quoted, sayings, topics_of

SHOWN = 3
MANUAL = "[Help](/help)"


def answer(tools: Toolbox, question: str) -> str:
    if not (found := topics_of(tools).nearest(question)[:SHOWN]):
        return f"Kith's manual has nothing on that. All of it is in {MANUAL}."
    first, *others = (f"[{topic.title}]({topic.link}): {topic.text}" for topic in found)
    related = "\n".join(f"- {line}" for line in others)
    return f"{first}\n\nSee also:\n\n{related}" if others else first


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
