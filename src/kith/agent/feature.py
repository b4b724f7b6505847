"""A feature's declaration. It names its parts, and each is imported on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from kith.models import settings as model_settings
from kith.settings import general, limits
from kith.settings.setting import Setting

Part = Literal["settings", "tools", "requests", "slash", "routes", "jobs", "checks"]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Each part is a module in the feature's folder, with one list named after it in capitals.

    `settings` lists Setting, `tools` Tool, `requests` Direct, `slash` Slash, and `jobs` and
    `checks` functions. `routes` has an APIRouter, served under /api/<name>.
    """

    package: str
    about: str
    parts: Sequence[Part]
    core_tools: Sequence[str] = ()  # in every prompt; the feature's other tools form its group
    cues: str = ""  # words that, found in a message, bring that group into the prompt

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    def load(self, part: Part) -> Any:
        if part not in self.parts:
            return ()
        return getattr(import_module(f"{self.package}.{part}"), part.upper())


@dataclass(frozen=True)
class Features:
    all: Sequence[Feature]

    def gather(self, part: Part) -> list[Any]:
        return [item for feature in self.all for item in feature.load(part)]

    def settings(self) -> list[Setting[Any]]:
        """The mechanisms' own settings, and then each feature's."""
        return [
            *general.SETTINGS,
            *model_settings.SETTINGS,
            *limits.SETTINGS,
            *self.gather("settings"),
        ]
