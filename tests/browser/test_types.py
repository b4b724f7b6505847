"""The web app's API types are those of the server as it is now."""

import shutil
import subprocess
import sys

import pytest

from tests.browser.person import WEB


def test_the_committed_client_types_match_the_openapi_document(tmp_path):
    npm = shutil.which("npm")
    if not npm or not (WEB / "node_modules/openapi-typescript").is_dir():
        pytest.skip("needs Node, and `npm ci` in web/")
    document = subprocess.check_output([sys.executable, "-m", "kith.app.openapi"])
    fresh = tmp_path / "schema.d.ts"

    # The last --output wins, so this is the script's own command with another target.
    command = [npm, "run", "--no-update-notifier", "types", "--", "--output", fresh]
    subprocess.run(command, input=document, cwd=WEB, check=True)

    committed = (WEB / "src/app/api/schema.d.ts").read_text("utf-8")
    fix = "In web/, run: python -m kith.app.openapi | npm run types"
    assert committed.splitlines() == fresh.read_text("utf-8").splitlines(), fix
