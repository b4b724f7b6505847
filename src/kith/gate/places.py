"""What a path is to the gate: denied, in the workspace, or something that runs later."""

import os.path
import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import translate
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import kith
from kith.core.errors import KithError, NotAllowed
from kith.core.labels import WORKSPACE, Labels
from kith.settings import general
from kith.settings.config import Config

# Refused wherever they are, so that a copy or another account's is covered too.
_DENIED_NAMES = """
    .ssh .gnupg .aws .azure .kube .docker .password-store .pki .mozilla .thunderbird
    .netrc _netrc .pgpass .my.cnf .npmrc .pypirc .git-credentials .vault-token
    .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile
    .zshrc .zshenv .zprofile .zlogin .zlogout .cshrc .tcshrc .kshrc
    .*_history .histfile fish_history consolehost_history.txt *powershell_profile.ps1
    .env .env.* *.env .envrc
    id_rsa id_dsa id_ecdsa id_ecdsa_sk id_ed25519 id_ed25519_sk *.pem *.key *.p12 *.pfx *.kdbx
    vault.key
""".split()  # noqa: SIM905
_HARMLESS_NAMES = (".env.example", ".env.sample", ".env.template", "cacert.pem")
_DENIED_IN_USER_FOLDER = (
    *(".config/gcloud", ".config/gh", ".config/rclone", ".config/fish", ".config/op"),
    *(".config/google-chrome", ".config/chromium", ".config/BraveSoftware", ".config/mozilla"),
    *(".config/microsoft-edge", ".config/vivaldi", ".config/opera", ".config/evolution"),
    *(".local/share/keyrings", ".local/share/kwalletd", ".local/share/evolution"),
    *(".cache/huggingface/token", ".cargo/credentials.toml", ".var/app", "snap"),
    *("Library/Keychains", "Library/Cookies", "Library/Mail", "Library/Safari"),
    *("Library/Messages", "Library/Application Support", "Library/Thunderbird"),
    *("AppData/Roaming", "AppData/Local/Google", "AppData/Local/Microsoft"),
    "AppData/Local/BraveSoftware",
)
_DENIED_ON_SYSTEM = (
    *("/proc", "/sys", "/dev", "/run/secrets", "/etc/ssh", "/etc/ssl/private", "/etc/profile"),
    *("/etc/profile.d", "/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/sudoers"),
    "/etc/sudoers.d",
)
# Another program, or Kith on a later day, takes these as orders.
_RUNS_LATER = {
    *(".git", ".gitconfig", ".gitattributes", ".gitmodules", ".githooks", ".husky", ".github"),
    *(".vscode", ".idea", ".pre-commit-config.yaml", "agents.md", "claude.md", "skill.md"),
}
_OWN_CODE = Path(kith.__file__).resolve().parent
_DENIED_NAME = re.compile("|".join(map(translate, _DENIED_NAMES)))


def _folded(path: Path) -> tuple[str, ...]:
    """Many file systems ignore case, and Windows ignores a name's trailing dots and spaces."""
    return tuple(map(_folded_name, path.parts))


def _folded_name(name: str) -> str:
    return name.casefold().split("::")[0].rstrip(". ")


def _is_denied_name(folded: str) -> bool:
    return bool(_DENIED_NAME.match(folded)) and folded not in _HARMLESS_NAMES


def _within(path: tuple[str, ...], folder: tuple[str, ...]) -> bool:
    return path[: len(folder)] == folder


@cache
def _denied_places(user: Path) -> dict[str, tuple[str, ...]]:
    in_user = [*_DENIED_IN_USER_FOLDER, *(name for name in _DENIED_NAMES if "*" not in name)]
    paths = [*(user / name for name in in_user), *map(Path, _DENIED_ON_SYSTEM)]
    return {str(path): _folded(path) for path in paths}


@dataclass(frozen=True)
class Places:
    workspace: Path
    denied: tuple[tuple[str, ...], ...]
    own_code: Path
    user: Path
    denied_paths: tuple[str, ...] = ()  # the same places, as they are really spelled
    source: str = WORKSPACE  # the label of the workspace's text; a project's folder has its own

    @staticmethod
    def of(config: Config, workspace: str | None = None) -> "Places":
        """Look at the disk, since `~/.ssh` may be a link into a folder of dotfiles."""
        usual, kith_home = config.get(general.WORKSPACE), config.home.path
        folder = workspace or usual
        if Path(folder) in Path(usual).parents:  # a command could swap the usual one for a link
            raise NotAllowed(
                f"The project's folder {folder} holds your usual workspace, {usual}. "
                "Pick a folder beside that one, or inside it."
            )
        named = _denied_places(user := Path.home().resolve())
        real = [Path(path).resolve() for path in named if os.path.lexists(path)]
        denied = (*named.values(), *map(_folded, [kith_home, *real]))
        spelled = (*named, *map(str, [kith_home, *real]))
        source = WORKSPACE if folder == usual else f"{WORKSPACE} {folder}"
        return Places(Path(folder), denied, _OWN_CODE, user, spelled, source)

    def resolved(self, given: Path) -> Path:
        """Where a path really leads. A relative one starts in the workspace."""
        try:
            path = (self.workspace / given.expanduser()).resolve()
            # At a loop of links, `resolve` gives up and leaves the links after it unfollowed.
            if any(map(os.path.islink, (path, *path.parents))):
                raise RuntimeError
        except (OSError, RuntimeError, ValueError):  # its words could quote a link's target
            raise KithError(
                f"{str(given)!r:.200} is not a usable path. Check it for a loop of links, a NUL "
                "character or an unknown ~name."
            ) from None
        return path

    def labels_of(self, paths: Iterable[Path]) -> Labels:
        """What is read from these counts as, their names included."""
        sources = {self.source if self.in_workspace(path) else str(path) for path in paths}
        return Labels(tuple(sorted(sources)), private=bool(sources))

    def is_denied(self, path: Path) -> bool:
        parts = _folded(path)
        return any(_within(parts, root) for root in self.denied) or any(map(_is_denied_name, parts))

    def standing(self, path: str, name: str) -> Literal["denied", "runs_later"] | None:
        """For one entry of a walk, whose folder has passed. Most need a look at the name only."""
        name = _folded_name(name)
        if _is_denied_name(name) or (name in self._last_names and self.is_denied(Path(path))):
            return "denied"
        is_own_code = name == _folded_name(self.own_code.name) and self.is_own_code(Path(path))
        return "runs_later" if name in _RUNS_LATER or is_own_code else None

    @cached_property
    def _last_names(self) -> frozenset[str]:
        return frozenset(root[-1] for root in self.denied)

    def in_workspace(self, path: Path) -> bool:
        """By its text, since pathlib's own test is a third of the time of searching a file."""
        return os.path.normcase(f"{path}{os.sep}").startswith(self._inside)

    @cached_property
    def _inside(self) -> str:
        return os.path.normcase(str(self.workspace).rstrip(os.sep) + os.sep)

    def is_own_code(self, path: Path) -> bool:
        return _within(_folded(path), _folded(self.own_code))

    def runs_later(self, path: Path) -> bool:
        return not _RUNS_LATER.isdisjoint(_folded(path))

    def shown(self, path: Path) -> str:
        if not self.in_workspace(path):
            return str(path)
        return str(path)[len(self._inside) :].replace(os.sep, "/") or "."
