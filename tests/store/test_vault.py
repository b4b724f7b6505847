"""The vault."""

import pytest

from kith.core.errors import KithError
from kith.store.home import Home
from kith.store.vault import Secret, Vault

SECRET = Secret("sk-0123456789abcdef", "https://models.example")


def test_a_secret_is_kept_encrypted_and_private_until_removed(tmp_path):
    Vault(Home(tmp_path)).put("model", SECRET)

    assert Vault(Home(tmp_path)).get("model") == SECRET
    assert SECRET.value not in repr(SECRET)
    for file in tmp_path.iterdir():
        assert SECRET.value.encode() not in file.read_bytes()
        assert file.stat().st_mode & 0o077 == 0

    Vault(Home(tmp_path)).put("model", None)
    assert Vault(Home(tmp_path)).get("model") is None


def test_a_vault_whose_key_is_lost_is_not_overwritten(tmp_path):
    Vault(Home(tmp_path)).put("model", SECRET)
    before = (tmp_path / "vault").read_bytes()
    (tmp_path / "vault.key").unlink()

    with pytest.raises(KithError, match="Put the right key back"):
        Vault(Home(tmp_path)).put("other", SECRET)
    assert (tmp_path / "vault").read_bytes() == before
