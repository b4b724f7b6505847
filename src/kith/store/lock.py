"""The lock that keeps a home to one server, and how that server says where it listens."""

import json
from dataclasses import asdict, dataclass

from filelock import FileLock, Timeout

from kith.store.files import replace_file
from kith.store.home import Home


@dataclass(frozen=True)
class Address:
    """`token` speaks as the owner. It is new for each server and dies with it."""

    url: str
    token: str
    lasting: bool  # false for a server that a terminal chat started for itself


class HomeLock:
    """The operating system releases the lock when its process dies, so it is never stale."""

    def __init__(self, home: Home) -> None:
        self._lock = FileLock(home.path / "server.lock", thread_local=False)
        self._address = home.path / "server.json"

    def take(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        self._address.unlink(missing_ok=True)
        return True

    def announce(self, address: Address) -> None:
        replace_file(self._address, json.dumps(asdict(address)).encode())

    def announced(self) -> Address | None:
        """Where the holder listens. Only meaningful after `take` has failed."""
        try:
            return Address(**json.loads(self._address.read_bytes()))
        except FileNotFoundError:
            return None

    def is_served(self) -> bool:
        """Whether a lasting server holds this home. Asking changes nothing in it."""
        if not (self._address.is_file() and (address := self.announced()) and address.lasting):
            return False
        try:
            with self._lock.acquire(blocking=False):
                return False
        except Timeout:
            return True

    def withdraw(self) -> None:
        self._address.unlink(missing_ok=True)

    def release(self) -> None:
        self.withdraw()
        self._lock.release()
