"""The data folder, and where each thing lives in it."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from kith.core.errors import KithError


@dataclass(frozen=True)
class Home:
    path: Path

    @staticmethod
    def locate() -> "Home":
        named = os.environ.get("KITH_HOME") or platformdirs.user_data_dir("kith", appauthor=False)
        return Home(Path(named).expanduser().resolve())

    def create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self.path.chmod(0o700)
        except OSError as error:
            raise KithError(
                f"Kith cannot use {self.path} as its data folder ({error.strerror}). "
                "Set KITH_HOME to a folder of your own."
            ) from error

    @property
    def config(self) -> Path:
        return self.path / "config.toml"

    @property
    def accounts(self) -> Path:
        return self.path / "accounts.db"

    @property
    def engine(self) -> Path:
        return self.path / "engine"

    @property
    def log(self) -> Path:
        return self.path / "kith.log"

    @property
    def locked(self) -> Path:
        """Present while the emergency lock is on."""
        return self.path / "locked"

    def database(self, person: int) -> Path:
        return self.path / "people" / str(person) / "kith.db"


def cache_folder() -> Path:
    """Model weights live outside the home, so homes share them and backups leave them out."""
    named = os.environ.get("KITH_CACHE") or platformdirs.user_cache_dir("kith", appauthor=False)
    return Path(named).expanduser()
