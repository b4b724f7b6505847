"""Kith installed by pip outside the checkout, on a computer with no Node.js."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest

ROOT = Path(__file__).parent.parent

pytestmark = [
    pytest.mark.skipif(os.name == "nt", reason="hiding Node.js uses POSIX links and `sh`"),
    pytest.mark.skipif(not shutil.which("git"), reason="git is not installed"),
]


class Computer:
    """An empty Python environment, with only git and a shell on PATH."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "bin").mkdir()
        for name in ("git", "sh"):
            (folder / "bin" / name).symlink_to(shutil.which(name))
        venv.create(folder / "venv", symlinks=True)
        self.kith = folder / "venv/bin/kith"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "GIT_"))}
        self.env |= {"PATH": str(folder / "bin"), "KITH_HOME": str(folder / "data")}

    def run(self, *command, cwd=None):
        done = subprocess.run(
            command, cwd=cwd or self.folder, env=self.env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def pip(self, *args):
        self.run(sys.executable, "-m", "pip", "--python", self.folder / "venv", *args)

    def install(self, source):
        self.pip("install", "--no-compile", "--constraint", ROOT / "constraints.txt", source)
        self.env["HOME"] = str(
            self.folder
        )  # only now, as pip and npm have settings in the real one

    @contextmanager
    def serving(self):
        """Gives the address and the secret of the sign-in link."""
        command = [self.kith, "start", "--port", "0", "--no-browser"]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                links = (
                    re.search(r"(http://\S+)/signin#link=(\S+)", line) for line in server.stdout
                )
                link = next(filter(None, links), None)
                assert link, "Kith ended without printing a sign-in link"
                yield link.groups()
            finally:
                server.terminate()


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@pytest.fixture
def repository(computer):
    """The working tree as a commit: edits included, and nothing that git ignores."""
    folder = computer.folder / "repository"
    git = ["git", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    computer.run("git", "init", folder)
    computer.run(*git, "add", "--all", cwd=ROOT)
    computer.run(*git, *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Test", cwd=ROOT)
    computer.run("git", "reset", "--hard", cwd=folder)
    assert not (folder / "src/kith/server/static").exists()
    return folder


def page_with_its_files(browser, path):
    page = browser.get(path).raise_for_status()
    files = re.findall(r'(?:src|href)="(/[^"]+)"', page.text)
    assert {".js", ".css"} <= {Path(file).suffix for file in files}
    for file in files:
        assert "html" not in browser.get(file).raise_for_status().headers["content-type"]
    return page.text


def check_that_kith_works(computer):
    with (
        computer.serving() as (address, secret),
        httpx2.Client(base_url=address, follow_redirects=True, trust_env=False) as browser,
    ):
        assert 'type="password"' in page_with_its_files(browser, "/")
        browser.post("/api/sign-in", json={"link": secret}).raise_for_status()
        assert 'id="root"' in page_with_its_files(browser, "/")

    answer = json.loads(computer.run(computer.kith, "ask", "what time is it", "--json"))
    assert [step["status"] for step in answer["steps"]] == ["done"]
    assert re.search(r"\d:\d\d", answer["text"])
    assert "/help/files#" in computer.run(computer.kith, "ask", "/help attach a file")


def test_a_wheel_built_from_the_sdist_holds_the_built_app_and_works(computer, repository):
    dist = computer.folder / "dist"
    computer.run(
        sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", dist, cwd=repository
    )
    shutil.rmtree(repository)
    computer.pip("wheel", "--no-deps", "--wheel-dir", dist, *dist.glob("*.tar.gz"))
    [wheel] = dist.glob("*.whl")

    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert all(name.startswith(("kith/", "kith_assistant-")) for name in names)
    assert [name for name in names if name.endswith((".ts", ".tsx", ".map"))] == []
    assert "kith/features/help/docs/files.md" in names
    assert "kith/features/help/docs/architecture.md" not in names

    computer.install(wheel)
    check_that_kith_works(computer)


def test_kith_installed_from_a_git_url_works(computer, repository):
    computer.install(f"git+{repository.as_uri()}")
    shutil.rmtree(repository)

    check_that_kith_works(computer)
