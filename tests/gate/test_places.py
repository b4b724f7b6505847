"""The deny list."""

import pytest

from kith.gate.places import Places
from kith.settings.config import Config
from kith.store.home import Home


def is_denied(home, name):
    return Places.of(Config(Home(home.path))).is_denied((home.user / name).resolve())


@pytest.mark.parametrize(
    "name",
    [
        *(".ssh/config", ".AWS/credentials", ".zsh_history", ".bashrc", "Kith/app/.env.local"),
        *("Kith/.env. ", "Kith/.env::$DATA", "Kith/backup/id_ed25519", "Kith/server.pem"),
        *(".config/google-chrome/Default/Cookies", "Library/Keychains/login", "/proc/self/environ"),
        "../home/accounts.db",
    ],
)
def test_keys_logins_and_kiths_own_data_are_denied(home, name):
    assert is_denied(home, name)


@pytest.mark.parametrize(
    "name", ["Kith/.env.example", "Kith/environment.md", "Kith/history.txt", "Kith/id_rsa.pub"]
)
def test_their_harmless_neighbours_are_not(home, name):
    assert not is_denied(home, name)


def test_the_target_of_a_linked_dotfile_is_denied_under_its_own_name(home):
    home.write("dotfiles/ssh/config", "Host")
    (home.user / ".ssh").symlink_to(home.workspace / "dotfiles" / "ssh")
    assert is_denied(home, "Kith/dotfiles/ssh/config")
