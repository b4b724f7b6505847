"""Reading and writing config.toml. Edits made by hand count at once, and keep their comments."""

import os
import threading
import tomllib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from kith.core.errors import KithError
from kith.settings.setting import Setting
from kith.store.files import replace_file
from kith.store.home import Home

T = TypeVar("T")


class BadSetting(KithError):
    code = "bad_setting"


class _Loaded(NamedTuple):
    version: tuple[int, int, int]
    table: dict[str, Any]
    values: dict[str, object]


class Config:
    """A wrong value is an error wherever it is needed: its default may be the less safe choice."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self._path = str(home.config)
        self._loaded: _Loaded | None = None
        self._writing = threading.RLock()

    def get(self, setting: Setting[T]) -> T:
        table, values = self._current()
        if setting.key not in values:
            values[setting.key] = self._read(setting, table)
        return cast(T, values[setting.key])

    def set(self, setting: Setting[T], raw: object) -> None:
        """Check a value and store it. This waits for the disk."""
        value = self.checked(setting, raw)
        self._store(setting.key, setting.adapter.dump_python(value, mode="json", exclude_none=True))

    def checked(self, setting: Setting[T], raw: object) -> T:
        try:
            return setting.parse(raw, self.home)
        except ValueError as error:
            given = "that" if setting.secret_for else f"{raw!r:.80}"
            raise BadSetting(f"{setting.key} cannot be {given}. {error}.") from error

    def update(self, setting: Setting[T], change: Callable[[T], T]) -> None:
        with self._writing:
            self.set(setting, change(self.get(setting)))

    def reset(self, setting: Setting[T]) -> None:
        self._store(setting.key, None)

    def problem(self, setting: Setting[T]) -> str | None:
        try:
            self.get(setting)
        except BadSetting as error:
            return str(error)
        return None

    def check(self, declared: Sequence[Setting[Any]]) -> list[str]:
        """Raises for the first wrong value. Gives the keys in the file that nothing declares."""
        for setting in declared:
            self.get(setting)
        return list(_unknown(self._current()[0], "", {setting.key for setting in declared}))

    def is_chosen(self, setting: Setting[T]) -> bool:
        return _stored(self._current()[0], setting.key) is not None

    def _read(self, setting: Setting[T], table: dict[str, Any]) -> T:
        raw = _stored(table, setting.key)
        if raw is None and not setting.check:
            return setting.default
        try:
            return setting.parse(setting.default if raw is None else raw, self.home)
        except ValueError as error:
            raise BadSetting(
                f"{setting.key} has a wrong value. {error}. Correct it in {self.home.config}"
                + (f", or run: kith config set {setting.key} VALUE" if setting.section else ".")
            ) from error

    def _current(self) -> tuple[dict[str, Any], dict[str, object]]:
        """The file's table and the values read from it so far. Any thread may call this."""
        try:
            stat = os.stat(self._path)  # noqa: PTH116  (a turn looks dozens of times)
            version = (stat.st_ino, stat.st_mtime_ns, stat.st_size)
        except FileNotFoundError:
            version = (0, 0, 0)
        if (loaded := self._loaded) and loaded.version == version:
            return loaded.table, loaded.values
        try:
            self._loaded = loaded = _Loaded(version, tomllib.loads(self._text()), {})
        except (ValueError, OSError) as error:
            raise BadSetting(
                f"{self.home.config} cannot be read: {error}. Correct it, saved as UTF-8, "
                "or delete it to go back to the defaults."
            ) from error
        return loaded.table, loaded.values

    def _text(self) -> str:
        return self.home.config.read_text("utf-8-sig") if self.home.config.exists() else ""

    def _store(self, key: str, value: object) -> None:
        import tomlkit

        with self._writing:
            self._current()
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
            self._loaded = None


def _stored(table: dict[str, Any], key: str) -> object:
    found: object = table
    for part in key.split("."):
        found = found.get(part) if isinstance(found, dict) else None
    return found


def _unknown(table: dict[str, Any], prefix: str, known: set[str]) -> Iterator[str]:
    for name, value in table.items():
        if prefix + name in known:
            continue
        if isinstance(value, dict):
            yield from _unknown(value, f"{prefix}{name}.", known)
        else:
            yield prefix + name
