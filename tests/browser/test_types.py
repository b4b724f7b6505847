"""The web app's API types are those of the server as it is now."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.browser.person import WEB


def test_the_committed_client_types_match_the_openapi_document(monkeypatch):
    # Set-up puts a Node beside this Python, for computers that have none.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    npm = shutil.which("npm")
    if not npm or not (WEB / "node_modules/openapi-typescript").is_dir():
        pytest.skip("needs Node, and `npm ci` in web/")
    document = subprocess.check_output([sys.executable, "-m", "kith.app.openapi"])

    command = [npm, "run", "--no-update-notifier", "types", "--", "--check"]
    checked = subprocess.run(command, input=document, cwd=WEB)

    assert checked.returncode == 0, "In web/, run: python -m kith.app.openapi | npm run types"
