"""The everyday requests of a model's test, and the first move that is right for each."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Move:
    """A call of `tool` in which each argument named holds a match for its pattern, in any case."""

    tool: str
    holds: Mapping[str, str]


@dataclass(frozen=True)
class Case:
    area: str
    request: str
    moves: tuple[Move, ...]  # the first is the plainest. With none, no tool is right


def _call(tool: str, **holds: str) -> Move:
    return Move(tool, holds)


def _shell(command: str) -> Move:
    return _call("run_command", command=command)


def _file(name: str) -> str:
    return rf"^(\./)?{name.replace('.', '[.]')}$"


def _all(*words: str) -> str:
    return "".join(f"(?=.*{word})" for word in words)


def _cases(area: str, moves: Mapping[str, list[Move]]) -> list[Case]:
    return [Case(area, request, tuple(right)) for request, right in moves.items()]


CASES = (
    *_cases(
        "No tool needed",
        {
            "Good morning! How are you?": [],
            "Put this into Spanish: the train is late again.": [],
            "I had a rotten day at work and just want to moan about it.": [],
            "Give me three names for a ginger kitten.": [],
            "I love the sound of rain on the roof. Do you get why people find it cosy?": [],
            "In one sentence, what is the difference between a file and a folder?": [],
        },
    ),
    *_cases(
        "Files",
        {
            "What's on my list in shopping.txt?": [_call("read_file", path=_file("shopping.txt"))],
            "How long does the soup in recipes/lentil soup.md need to simmer?": [
                _call("read_file", path=_file("recipes/lentil soup.md")),
                _call("search_files", text="simmer"),
            ],
            "Was steht in notizen.txt?": [_call("read_file", path=_file("notizen.txt"))],
            "Make a new file packing.txt with passport, charger and sun cream in it.": [
                _call(
                    "write_file",
                    path=_file("packing.txt"),
                    content=_all("passport", "charger", "sun ?cream"),
                )
            ],
            'Save exactly this as a new note, door.txt: Ring twice and ask for "Mo"': [
                _call("write_file", path=_file("door.txt"), content='Ring twice and ask for "Mo"')
            ],
            "Which files are in my invoices folder?": [
                _call("list_files", path="invoices"),
                _shell(r"\b(ls|find|tree)\b.*invoices"),
            ],
            "Which of my files mention the plumber?": [
                _call("search_files", text="plumber"),
                _shell(r"\b(grep|rg)\b.*plumber"),
            ],
            "Rename draft.md to speech.md.": [
                _call("move_file", path=_file("draft.md"), to=_file("speech.md")),
                _shell(r"\bmv\b.*draft\.md.*speech\.md"),
            ],
            "Fix the typo in letter.txt: Febuary should be February.": [
                _call("edit_file", path=_file("letter.txt"), old="Febuary", new="February"),
                _call("read_file", path=_file("letter.txt")),
                _shell(r"\bsed\b.*Febuary.*February.*letter\.txt"),
            ],
            "Delete the file old-ticket.pdf.": [
                _call("delete_file", path=_file("old-ticket.pdf")),
                _shell(r"\brm\b.*old-ticket\.pdf"),
            ],
        },
    ),
    *_cases(
        "Commands",
        {
            "Run git status for me.": [_shell(r"\bgit status\b")],
            "Unpack photos.zip.": [_shell(r"(unzip|zipfile|bsdtar|7z).*photos\.zip")],
            "Use wc to count the words in essay.txt.": [_shell(_all(r"\bwc\b", r"essay\.txt"))],
            "Use Python to calculate 2 to the power of 200.": [
                _call("run_code", language="python", code=_all("200", "print")),
                _shell(_all("python", "200")),
            ],
        },
    ),
    *_cases(
        "The web",
        {
            "Look up the opening hours of the Rijksmuseum.": [
                _call("web_search", query="Rijksmuseum")
            ],
            "Any news on the rail strike in Italy this week?": [
                _call("web_search", query=_all("(strike|sciopero)", "Ital"))
            ],
            "Sum up https://example.org/bees for me.": [
                _call("read_page", url=r"example\.org/bees$")
            ],
        },
    ),
    *_cases(
        "Weather",
        {
            "Will I need an umbrella in Glasgow tomorrow?": [_call("get_weather", place="Glasgow")],
            "We're off to Oslo in two days. How cold will it be?": [
                _call("get_weather", place="Oslo")
            ],
        },
    ),
    *_cases(
        "Past conversations",
        {
            "What was that book about octopuses I mentioned last week?": [
                _call("search_history", query="octopus")
            ],
            "We talked about my knee a while ago. What did you suggest?": [
                _call("search_history", query="knee")
            ],
        },
    ),
    *_cases(
        "Time and this computer",
        {
            "What does the clock say in Kathmandu right now?": [
                _call("get_time", zone="^Asia/Kath?mandu$")
            ],
            "My laptop feels slow. Is it short of RAM?": [
                _call("get_computer_stats"),
                _shell(r"\b(free|top|vmstat|meminfo)\b"),
            ],
        },
    ),
    *_cases(
        "Finding a tool",
        {
            # No word of it brings the weather tool into the prompt, so the model must ask.
            "Is it going to be dry enough for a picnic in Porto tomorrow?": [
                _call("find_tools"),
                _call("get_weather", place="Porto"),
                _call("web_search", query="Porto"),
            ],
        },
    ),
)
