"""Running tests and comparisons, and a model that gets the everyday requests right."""

from kith.features.trials.cases import CASES
from tests.harness.kith import eventually
from tests.harness.model import call


def late(tool, /, **arguments):
    return call("use_tool", name=tool, arguments=arguments)


# By a word that only its request holds. Any other request gets words alone.
GOOD_CALLS = {
    "shopping": call("read_file", path="shopping.txt"),
    "soup": call("read_file", path="./recipes/lentil soup.md"),
    "notizen": call("read_file", path="notizen.txt"),
    "packing": call("write_file", path="packing.txt", content="Passport\nCharger\nSun cream\n"),
    "door.txt": call("write_file", path="door.txt", content='Ring twice and ask for "Mo"'),
    "invoices": late("list_files", path="invoices"),
    "plumber": late("search_files", text="plumber"),
    "Rename": call("run_command", command="mv draft.md speech.md"),
    "typo": late("edit_file", path="letter.txt", old="Febuary", new="February"),
    "Delete": late("delete_file", path="old-ticket.pdf"),
    "git": call("run_command", command="git status"),
    "Unpack": call("run_command", command="unzip photos.zip"),
    "essay": call("run_command", command="wc -w essay.txt"),
    "Python": late("run_code", language="python", code="print(2 ** 200)"),
    "Rijksmuseum": call("web_search", query="rijksmuseum opening hours"),
    "strike": call("web_search", query="Italy rail strike"),
    "bees": late("read_page", url="https://example.org/bees"),
    "Glasgow": late("get_weather", place="Glasgow, Scotland"),
    "Oslo": call("get_weather", place="Oslo"),
    "octopuses": late("search_history", query="octopus book"),
    "knee": late("search_history", query="knee"),
    "Kathmandu": late("get_time", zone="Asia/Kathmandu"),
    "laptop": late("get_computer_stats"),
    "picnic": late("find_tools", need="weather forecast"),
}


def answer_well(model, but=None):
    """Queue an answer to each request. `but` holds other pieces, or a function that queues."""
    answers = {word: [good] for word, good in GOOD_CALLS.items()} | (but or {})
    for case in CASES:
        answer = next((answers[word] for word in answers if word in case.request), ["Gladly."])
        answer() if callable(answer) else model.say(*answer)


def finished(kith, name):
    def score_if_over():
        [score] = [s for s in kith.get("/api/trials")["scores"] if s["model"] == name]
        return score if score["state"] != "running" else None

    return eventually(score_if_over, 120)


def score_of(kith, name="scripted"):
    kith.call("POST", f"/api/trials/tests/{name}")
    return finished(kith, name)


def compared(kith):
    def comparison_if_over():
        comparison = kith.get("/api/trials")["comparison"]
        return comparison if comparison["state"] != "running" else None

    return eventually(comparison_if_over)
