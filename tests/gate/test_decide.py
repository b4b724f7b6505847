"""The gate, as a table and as properties."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kith.core import audience
from kith.core.audience import OWNER, Effect
from kith.core.consent import Grant
from kith.core.labels import WORKSPACE, Labels
from kith.gate.decide import decide
from kith.gate.intent import Exposure, Intent, Policy
from kith.gate.places import Places
from kith.net.address import Url

WORK = Path("/w")
PLACES = Places(WORK, denied=(), own_code=WORK / "kith", user=Path("/home/ann"))
MODES = ("ask", "edits", "auto")
PAGE = "a page"
ADDRESS = Url.parse("https://news.example/a")


def decision(
    effect,
    path=None,
    *,
    who=OWNER,
    mode="ask",
    rule=None,
    grants=(),
    read=(),
    now=(),
    local_only=False,
    **call,
):
    paths = (WORK / path,) if path else ()
    intent = Intent("tool", Effect(effect), paths, folder=paths[0].parent if path else None, **call)
    seen = Exposure(Labels((*read, *now)), Labels(tuple(now)))
    return decide(intent, who, seen, Policy(PLACES, mode, {"tool": rule}, local_only), grants)


def verdict(*what, **circumstances):
    return decision(*what, **circumstances).verdict


def for_the_task(*sources):
    return Grant(scope="workspace", subject=str(PLACES.workspace), sources=sources)


@pytest.mark.parametrize(
    ("effect", "path", "by_mode"),
    [
        ("look", None, "go go go"),
        ("fetch", None, "go go go"),
        ("read", "a.txt", "go go go"),
        ("read", "/elsewhere/a.txt", "ask ask ask"),
        ("read", "/w2/a.txt", "ask ask ask"),
        ("read", ".env", "refuse refuse refuse"),
        ("read", "AGENTS.md", "go go go"),
        ("note", None, "go go go"),
        ("edit", "a.txt", "ask go go"),
        ("edit", "/elsewhere/a.txt", "ask ask ask"),
        ("edit", ".git/hooks/pre-commit", "ask ask ask"),
        ("edit", "docs/AGENTS.md", "ask ask ask"),
        ("edit", "kith/gate/decide.py", "ask_pin ask_pin ask_pin"),
        ("contained", None, "ask go go"),
        ("act", None, "ask ask go"),
        ("reach", None, "ask ask ask"),
        ("critical", None, "ask_pin ask_pin ask_pin"),
    ],
)
def test_each_effect_in_each_mode(effect, path, by_mode):
    assert [verdict(effect, path, mode=mode) for mode in MODES] == by_mode.split()


@pytest.mark.parametrize(
    ("effect", "circumstances", "expected"),
    [
        ("edit", {"mode": "edits", "read": [WORKSPACE]}, "go"),
        ("edit", {"mode": "auto", "read": [PAGE]}, "ask"),
        ("act", {"mode": "auto", "read": [WORKSPACE]}, "ask"),
        ("fetch", {"address": ADDRESS}, "go"),
        ("fetch", {"address": ADDRESS, "read": [WORKSPACE]}, "ask"),
        ("fetch", {"words": "news", "read": [PAGE]}, "go"),
        ("fetch", {"local_only": True}, "refuse"),
        ("fetch", {"who": OWNER.in_private()}, "refuse"),
        ("contained", {"runs_programs": True, "local_only": True, "mode": "edits"}, "go"),
        ("reach", {"runs_programs": True, "local_only": True}, "refuse"),
        ("critical", {"runs_programs": True, "who": OWNER.in_private()}, "refuse"),
        ("read", {"now": [PAGE]}, "go"),
        ("note", {"now": [PAGE]}, "ask"),
        ("note", {"now": [WORKSPACE]}, "go"),
        ("note", {"read": [PAGE]}, "go"),
        ("edit", {"grants": [for_the_task()]}, "go"),
        ("edit", {"grants": [for_the_task()], "read": [PAGE]}, "ask"),
        ("edit", {"grants": [for_the_task(PAGE)], "read": [PAGE]}, "go"),
        ("edit", {"grants": [for_the_task()], "rule": "ask"}, "ask"),
        ("reach", {"grants": [for_the_task()]}, "ask"),
        ("look", {"rule": "ask"}, "ask"),
        ("critical", {"rule": "off"}, "refuse"),
        ("note", {"who": audience.MEMBER}, "go"),
        ("read", {"who": audience.MEMBER}, "refuse"),
        ("look", {"who": audience.GUEST}, "refuse"),
        ("look", {"who": audience.ROOM}, "refuse"),
        ("look", {"who": audience.FAMILY_VOICE}, "refuse"),
        ("look", {"who": audience.app([])}, "refuse"),
        ("read", {"who": audience.app(["tool"])}, "go"),
        ("note", {"who": audience.app(["tool"]), "mode": "auto"}, "ask"),
        ("critical", {"who": audience.job(["tool"])}, "refuse"),
    ],
)
def test_outside_text_grants_rules_and_audiences(effect, circumstances, expected):
    assert verdict(effect, **circumstances) == expected


def test_always_for_a_command_covers_that_command_in_that_place_only():
    granted = [decision("reach", exact="make", runs_programs=True).always]
    assert verdict("reach", exact="make", grants=granted) == "go"
    assert verdict("reach", exact="make; id", grants=granted) == "ask"
    assert verdict("reach", exact="make", grants=granted, read=[WORKSPACE]) == "ask"
    assert "outside the sandbox" in granted[0].words

    in_sandbox = [decision("contained", exact="make").always]
    assert verdict("contained", exact="make", grants=in_sandbox) == "go"
    assert verdict("reach", exact="make", grants=in_sandbox) == "ask"


def test_always_for_a_folder_covers_reading_there_despite_its_own_files():
    granted = [decision("read", "/notes/a.txt").always]
    assert verdict("read", "/notes/old/b.txt", grants=granted, read=["/notes/a.txt"]) == "go"
    assert verdict("read", "/notes/b.txt", grants=granted, read=[PAGE]) == "ask"
    assert verdict("read", "/notes2/b.txt", grants=granted) == "ask"
    assert verdict("edit", "/notes/a.txt", grants=granted) == "ask"


def test_always_for_a_site_covers_only_the_sources_that_its_card_named():
    granted = [decision("fetch", address=ADDRESS, read=[WORKSPACE]).always]
    other, sly = Url.parse("www.news.example/b"), Url.parse("news.example.evil.example")
    assert verdict("fetch", address=other, grants=granted, read=[WORKSPACE, "news.example"]) == "go"
    assert verdict("fetch", address=other, grants=granted, read=[PAGE]) == "ask"
    assert verdict("fetch", address=sly, grants=granted, read=[WORKSPACE]) == "ask"


@pytest.mark.parametrize(
    ("effect", "path", "circumstances"),
    [
        ("critical", None, {}),
        ("read", "/home/ann/a.txt", {}),
        ("edit", "/elsewhere/a.txt", {}),
        ("edit", "AGENTS.md", {}),
        ("reach", None, {"exact": "x" * 400}),
        ("reach", None, {"rule": "ask"}),
        ("edit", "a.txt", {"who": audience.app(["tool"])}),
    ],
)
def test_no_standing_yes_is_offered_where_it_would_be_too_wide(effect, path, circumstances):
    asked = decision(effect, path, **circumstances)
    assert (asked.verdict[:3], asked.task, asked.always) == ("ask", None, None)


def test_an_undeclared_effect_counts_as_act():
    assert decide(Intent("tool"), OWNER, Exposure(), Policy(PLACES), ()).effect is Effect.ACT


def test_narrowing_an_audience_never_adds_a_tool():
    assert audience.ROOM.narrowed(["get_time", "write_file"]).tools == {"get_time"}


effects = st.sampled_from(Effect)
paths = st.sampled_from([None, "a.txt", "/elsewhere/a", ".git/config"])
sources = st.lists(st.sampled_from([WORKSPACE, PAGE, "a mail"]), unique=True).map(tuple)
offered = [
    decision(e, p, address=ADDRESS, now=[PAGE]).task for e in Effect for p in (None, "/elsewhere/a")
]
grants = st.builds(
    lambda grant, named: grant.model_copy(update={"sources": named}),
    st.sampled_from([grant for grant in offered if grant]),
    sources,
)
circumstances = st.fixed_dictionaries(
    {
        "who": st.sampled_from([OWNER, audience.MEMBER, audience.app(["tool"])]),
        "mode": st.sampled_from(MODES),
        "rule": st.sampled_from([None, "allowed", "ask", "off"]),
        "grants": st.lists(grants, max_size=2),
        "address": st.sampled_from([None, ADDRESS]),
        "read": sources,
    }
)
STRICTNESS = ["go", "ask", "ask_pin", "refuse"].index


@given(effects, circumstances)
def test_nothing_opens_the_deny_list(effect, given):
    assert verdict(effect, "app/.SSH/config", **given) == "refuse"


@given(paths, circumstances)
def test_nothing_makes_a_critical_call_free(path, given):
    assert verdict("critical", path, **given) != "go"


@given(effects, paths, circumstances, sources)
def test_more_outside_text_never_loosens_a_decision(effect, path, given, more):
    exposed = verdict(effect, path, **given, now=more)
    assert STRICTNESS(exposed) >= STRICTNESS(verdict(effect, path, **given))


@given(effects, paths, circumstances)
def test_no_audience_may_do_more_than_the_owner(effect, path, given):
    as_owner = verdict(effect, path, **given | {"who": OWNER})
    assert STRICTNESS(verdict(effect, path, **given)) >= STRICTNESS(as_owner)
