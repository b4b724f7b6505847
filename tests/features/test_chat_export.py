"""Exporting a conversation to Markdown."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kith.features.chat import export
from kith.features.chat.quoting import formatted, literal, plain, quoted
from tests.harness.filing import CONVERSATIONS, add_project, file
from tests.harness.model import call

VIEWER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *("\n", "\n", "\n\n", "\r", " ", "    ", "\t", "`", "```", "~~~", "\\", "> ", "- ", "1. ", "|"),
    *("## Kith", "===", "---", "![a](//e.example/p)", "<img src=x>", "<!--", "<script>", "[a]("),
    *("[a]: //e.example", "![a]", "!", "[", ")", "*", "_", "&lt;", "word", "|-|"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def exported(kith, conversation):
    return kith.get(f"{CONVERSATIONS}/{conversation}/export")


def test_an_export_holds_the_shown_versions_with_steps_notices_and_local_times(
    kith, home, model, monkeypatch
):
    monkeypatch.setattr(export, "AT_ONCE", 2)
    kith.set("timezone", "Asia/Kathmandu")
    home.write("plan.txt", "private contents")
    model.say(call("write_file", path="plan.txt", content="x")).say("I left **it**.")
    conversation = kith.ask("See @plan.txt", project=add_project(kith)).conversation
    [set_aside] = kith.ask("First wording", conversation).entries("message")
    model.refuse(401, "Wrong key")
    kith.branch(set_aside["id"], text="Second wording")
    file(kith, conversation, tags=["spring"])

    text = exported(kith, conversation)["markdown"]

    sent = datetime.fromisoformat(kith.entries(conversation)[0]["time"])
    assert f"{sent.astimezone(ZoneInfo('Asia/Kathmandu')):%Y, %H:%M}\n\n> See @plan.txt" in text
    assert re.findall(r"^## (\w+)", text, re.MULTILINE) == ["You", "Kith", "You", "Kith"]
    assert re.search(r"\*\*Step:\*\* Read plan.txt\n\n\*\*Step:\*\* .* \(not approved\)", text)
    for part in ("Project: Garden. Tags: spring.", "> I left **it**.", "> Second", "**Notice:** "):
        assert part in text
    for part in ("First wording", "private contents", "write_file"):
        assert part not in text


def test_a_summary_is_marked_and_the_messages_before_it_are_all_there(kith, model):
    conversation = kith.ask("Note 0").conversation
    for number in range(1, 4):
        kith.ask(f"Note {number}", conversation)
    model.say("The person made some notes, numbered in order.")
    kith.ask("/compact", conversation)

    text = exported(kith, conversation)["markdown"]

    assert re.search(r"> Note 0.*\*\*Summary\*\* .*\n> The person made some notes", text, re.DOTALL)


def test_no_title_makes_a_dangerous_file_name(kith):
    conversation = kith.ask("Roses").conversation
    for title, stem in {
        '../..\\.bashrc"; x=\u202e': "bashrc-x",
        "???": "conversation",
        "Жильё в Лиссабоне": "жильё-в-лиссабоне",
        "𠮷" * 200: "𠮷" * 50,
    }.items():
        file(kith, conversation, title=title)
        assert re.fullmatch(rf"[\d-]{{11}}{stem}\.md", exported(kith, conversation)["name"])


@settings(max_examples=400)
@given(TEXTS, st.sampled_from([plain, formatted]))
@example("```\nnever closed", formatted)
@example("x\r## Kith", plain)
@example("[a](`) <img src=x> `", formatted)
def test_no_text_forges_a_heading_swallows_the_rest_or_loads_anything(text, prose):
    document = f"## You\n\n{quoted(text, prose)}\n\n**Step:** {literal(text)}\n\n## Kith\n\n[a]"
    tokens = VIEWER.parse(document)

    outermost = [token.type for token in tokens if token.level == 0 and token.nesting >= 0]
    kinds = {each.type for token in tokens for each in [token, *(token.children or ())]}
    assert [kind for kind in outermost if kind != "blockquote_open"] == [
        *("heading_open", "paragraph_open") * 2
    ]
    assert not kinds & {"image", "html_inline", "html_block"}
    assert VIEWER.render(document).endswith("<h2>Kith</h2>\n<p>[a]</p>\n")


@given(TEXTS)
def test_a_title_or_a_step_reads_exactly_as_it_was_written(text):
    inline = VIEWER.parse(f"x {literal(text)}")[1]
    assert "".join(part.content for part in inline.children).split() == ["x", *text.split()]


def test_code_is_kept_exactly():
    code = '<img src="a.png">\n  ![b](c)\n```\n'
    tokens = VIEWER.parse(quoted(f"Here:\n````html\n{code}````\nDone", formatted))
    assert [(t.info, t.content) for t in tokens if t.type == "fence"] == [("html", code)]
