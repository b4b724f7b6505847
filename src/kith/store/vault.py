"""Secrets, encrypted on disk. Each is bound to the one origin that it may be sent to."""

import json
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from kith.core.errors import KithError
from kith.store.files import replace_file
from kith.store.home import Home

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

SHORTEST_BLANKED = 16
BLANK = "[stored secret]"


@dataclass(frozen=True)
class Secret:
    value: str = field(repr=False)
    origin: str


class Vault:
    """The key sits beside the vault, so this guards copies and searches, not a stolen home."""

    def __init__(self, home: Home) -> None:
        self._file = home.path / "vault"
        self._key = home.path / "vault.key"
        self._loaded: dict[str, Secret] | None = None

    def get(self, name: str) -> Secret | None:
        return self._secrets().get(name)

    def put(self, name: str, secret: Secret | None) -> None:
        """Store a secret, or remove it. This waits for the disk."""
        if self.get(name) == secret:
            return
        kept = {key: value for key, value in {**self._secrets(), name: secret}.items() if value}
        plain = json.dumps({key: asdict(value) for key, value in kept.items()})
        replace_file(self._file, self._cipher().encrypt(plain.encode()))
        self._loaded = kept

    def redact(self, text: str) -> str:
        """Blank every secret. Short ones are placeholders such as "ollama", and so are words."""
        for secret in self._secrets().values():
            if len(secret.value) >= SHORTEST_BLANKED:
                text = text.replace(secret.value, BLANK)
        return text

    def _secrets(self) -> dict[str, Secret]:
        if self._loaded is None:
            self._loaded = self._decrypt() if self._file.exists() else {}
        return self._loaded

    def _decrypt(self) -> dict[str, Secret]:
        from cryptography.fernet import InvalidToken

        try:
            stored = json.loads(self._cipher().decrypt(self._file.read_bytes()))
        except (InvalidToken, ValueError, OSError) as error:
            raise KithError(
                f"{self._file} cannot be opened with {self._key.name}. Put the right key back, "
                "or delete both files and enter your model keys again."
            ) from error
        return {name: Secret(**secret) for name, secret in stored.items()}

    def _cipher(self) -> "Fernet":
        from cryptography.fernet import Fernet  # 6 MB that a home without secrets never needs

        if not self._key.exists() and not self._file.exists():
            replace_file(self._key, Fernet.generate_key())
        return Fernet(self._key.read_bytes())
