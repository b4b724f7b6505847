"""Reading and writing config.toml. Edits made by hand count at once, and keep their comments."""

import threading
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, cast

from kith.core.errors import KithError
from kith.settings.setting import Setting
from kith.store.files import replace_file
from kith.store.home import Home

T = TypeVar("T")


class BadSetting(KithError):
    code = "bad_setting"


class Config:
    """A wrong value is an error wherever it is needed: its default may be the less safe choice."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self._version: tuple[int, int] | None = None
        self._table: dict[str, Any] = {}
        self._values: dict[str, object] = {}
        self._writing = threading.Lock()

    def get(self, setting: Setting[T]) -> T:
        self._refresh()
        if setting.key not in self._values:
            self._values[setting.key] = self._read(setting)
        return cast(T, self._values[setting.key])

    def set(self, setting: Setting[T], raw: object) -> None:
        """Check a value and store it. This waits for the disk."""
        try:
            value = setting.parse(raw, self.home)
        except ValueError as error:
            raise BadSetting(f"{setting.key} cannot be {raw!r:.80}. {error}.") from error
        self._store(setting.key, setting.adapter.dump_python(value, mode="json", exclude_none=True))

    def reset(self, setting: Setting[T]) -> None:
        self._store(setting.key, None)

    def problem(self, setting: Setting[T]) -> str | None:
        try:
            self.get(setting)
        except BadSetting as error:
            return str(error)
        return None

    def unknown_keys(self, declared: Iterable[Setting[Any]]) -> list[str]:
        self._refresh()
        return list(_unknown(self._table, "", {setting.key for setting in declared}))

    def _read(self, setting: Setting[T]) -> T:
        raw: object = self._table
        for part in setting.key.split("."):
            raw = raw.get(part) if isinstance(raw, dict) else None
        if raw is None and not setting.check:
            return setting.default
        try:
            return setting.parse(setting.default if raw is None else raw, self.home)
        except ValueError as error:
            raise BadSetting(
                f"{setting.key} has a wrong value. {error}. Correct it in {self.home.config}"
                + (f", or run: kith config set {setting.key} VALUE" if setting.section else ".")
            ) from error

    def _refresh(self) -> None:
        try:
            stat = self.home.config.stat()
            version = (stat.st_mtime_ns, stat.st_size)
        except FileNotFoundError:
            version = (0, 0)
        if version == self._version:
            return
        try:
            self._table = tomllib.loads(self._text())
        except (ValueError, OSError) as error:
            raise BadSetting(
                f"{self.home.config} cannot be read: {error}. Correct it, saved as UTF-8, "
                "or delete it to go back to the defaults."
            ) from error
        self._values, self._version = {}, version

    def _text(self) -> str:
        return self.home.config.read_text("utf-8-sig") if self.home.config.exists() else ""

    def _store(self, key: str, value: object) -> None:
        import tomlkit

        with self._writing:
            self._refresh()
            document = tomlkit.parse(self._text())
            *tables, name = key.split(".")
            table: Any = document
            for part in tables:
                if not isinstance(table.get(part), dict):
                    table[part] = tomlkit.table()
                table = table[part]
            if value is None:
                table.pop(name, None)
            else:
                table[name] = value
            replace_file(self.home.config.resolve(), tomlkit.dumps(document).encode())
            self._version = None


def _unknown(table: dict[str, Any], prefix: str, known: set[str]) -> Iterator[str]:
    for name, value in table.items():
        if prefix + name in known:
            continue
        if isinstance(value, dict):
            yield from _unknown(value, f"{prefix}{name}.", known)
        else:
            yield prefix + name
