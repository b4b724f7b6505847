"""The docs say what the code does."""

import re
from importlib import import_module
from pathlib import Path

from kith import features
from kith.agent.feature import Features
from kith.app import reference
from kith.app.features import FEATURES
from tests.harness.model import call

ROOT = Path(__file__).parents[1]


def test_the_settings_page_matches_the_declarations():
    assert (ROOT / "docs/settings.md").read_text("utf-8") == "\n".join(reference.lines()) + "\n"


def test_every_link_leads_to_a_file():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_example_feature_works_as_written(home, model, tmp_path, monkeypatch):
    guide = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    (tmp_path / "dice").mkdir()
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).write_text(code)
    monkeypatch.setattr(features, "__path__", [*features.__path__, str(tmp_path)])
    dice = import_module("kith.features.dice").FEATURE

    with home.running(features=Features([*FEATURES.all, dice])) as kith:
        kith.set("dice.sides", 1)
        assert kith.get("/api/dice/sides") == 1
        assert kith.ask("Roll 3 dice!").text == "You rolled 3."
        assert "roll_dice" in [row["name"] for row in kith.get("/api/tools")]

        kith.use(model)
        model.say(call("use_tool", name="roll_dice", arguments={"count": 2}))
        assert kith.ask("pick something at random").steps[0]["output"] == "You rolled 2."
        assert "roll_dice" in model.requests[0]["messages"][-1]["content"]
