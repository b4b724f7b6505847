"""The gate, as a table and as properties."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kith.core import audience
from kith.core.audience import OWNER, Effect
from kith.core.labels import WORKSPACE, Labels
from kith.gate.decide import WORKSPACE_EFFECTS, Exposure, Grant, Intent, Policy, decide
from kith.gate.places import Places

WORK = Path("/w")
PLACES = Places(WORK, denied=(), own_code=WORK / "kith")
MODES = ("ask", "edits", "auto")
PAGE = "a page"


def verdict(effect, path=None, *, who=OWNER, mode="ask", rule=None, grants=(), read=(), now=()):
    intent = Intent("tool", Effect(effect), (WORK / path,) if path else ())
    seen = Exposure(Labels((*read, *now)), Labels(tuple(now)))
    return decide(intent, who, seen, Policy(PLACES, mode, {"tool": rule}), grants).verdict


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
        ("edit", "kith/gate/decide.py", "ask ask ask"),
        ("contained", None, "ask go go"),
        ("act", None, "ask ask go"),
        ("reach", None, "ask ask ask"),
        ("critical", None, "ask ask ask"),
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
        ("fetch", {"read": [WORKSPACE]}, "ask"),
        ("read", {"now": [PAGE]}, "go"),
        ("note", {"now": [PAGE]}, "ask"),
        ("note", {"now": [WORKSPACE]}, "go"),
        ("note", {"read": [PAGE]}, "go"),
        ("edit", {"grants": [Grant(WORKSPACE_EFFECTS)]}, "go"),
        ("edit", {"grants": [Grant(WORKSPACE_EFFECTS)], "read": [PAGE]}, "ask"),
        ("edit", {"grants": [Grant(WORKSPACE_EFFECTS, (PAGE,))], "read": [PAGE]}, "go"),
        ("edit", {"grants": [Grant(WORKSPACE_EFFECTS)], "rule": "ask"}, "ask"),
        ("reach", {"grants": [Grant(WORKSPACE_EFFECTS)]}, "ask"),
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


def test_an_undeclared_effect_counts_as_act():
    assert decide(Intent("tool"), OWNER, Exposure(), Policy(PLACES), ()).effect is Effect.ACT


def test_narrowing_an_audience_never_adds_a_tool():
    assert audience.ROOM.narrowed(["get_time", "write_file"]).tools == {"get_time"}


effects = st.sampled_from(Effect)
paths = st.sampled_from([None, "a.txt", "/elsewhere/a", ".git/config"])
sources = st.lists(st.sampled_from([WORKSPACE, PAGE, "a mail"]), unique=True).map(tuple)
circumstances = st.fixed_dictionaries(
    {
        "who": st.sampled_from([OWNER, audience.MEMBER, audience.app(["tool"])]),
        "mode": st.sampled_from(MODES),
        "rule": st.sampled_from([None, "allowed", "ask", "off"]),
        "grants": st.lists(st.builds(Grant, st.frozensets(effects), sources), max_size=2),
        "read": sources,
    }
)
STRICTNESS = ["go", "ask", "refuse"].index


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
