"""Set Kith up in .venv, redoing only what is out of date, then run it.

python3 run.py [ARGS]        the `kith` command
python3 run.py test [ARGS]   pytest
python3 run.py bench [ARGS]  the benchmarks
"""

# The syntax here stays within Python 3.6's, so that an old Python gets as far as the message below.
import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import venv
from contextlib import closing
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Kith needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Install one from python.org or your package manager, and run this file with it."
    )

ROOT = Path(__file__).resolve().parent
WEB = ROOT / "web"
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")

# Each stamp lies inside what it vouches for, so deleting a folder is enough to have it made again.
VENV_STAMP = VENV / ".made-for"
MODULES_STAMP = WEB / "node_modules" / ".made-from"
APP_STAMP = ROOT / "src" / "kith" / "server" / "static" / ".made-from"

# Each name is also the extra that the tool needs.
TOOLS = {"test": ["-m", "pytest", "-n", "2"], "bench": ["-m", "bench"]}
TOOL_ENV = {**os.environ, "PATH": f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', os.defpath)}"}


class StepFailed(Exception):
    """A set-up step that did not work. The message names the cause and the fix."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def call(command: list[str | Path], fix: str, cwd: Path = ROOT, **env: str) -> None:
    """Run a command quietly. If it fails, show the end of its output and then the fix."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**TOOL_ENV, **env},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode < 0:
        raise KeyboardInterrupt
    if done.returncode:
        ending = done.stdout.decode(errors="replace").splitlines()[-20:]
        raise StepFailed("\n".join([*ending, "", fix]))


def fingerprint(*files: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(bytes(file.relative_to(ROOT)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def holds(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text() == text


def make_venv() -> None:
    # Scripts in an environment hold absolute paths, so it serves one folder and one Python.
    place = ascii((str(ROOT), sys.base_prefix, sys.version_info[:2]))
    if holds(VENV_STAMP, place) and PYTHON.exists():
        return

    say("Making a Python environment in .venv ...")
    # An environment with no stamp is the person's own, and keeps what they put in it.
    if VENV_STAMP.exists() or not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
        VENV_STAMP.write_text("unfinished")
    install_pip()
    VENV_STAMP.write_text(place)


def install_pip() -> None:
    fix = (
        "This Python comes without pip. Install it (Debian, Ubuntu: sudo apt install python3-venv)."
    )
    try:
        call([PYTHON, "-m", "ensurepip"], fix)
    except StepFailed:
        if not shutil.which("apt-get"):
            raise
        # Debian and Ubuntu keep pip in a package of its own. apt checks its signature, and with
        # package lists in a private folder it needs no root and changes nothing on the system.
        say("Fetching pip with apt, as this Python comes without it ...")
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            apt = ["apt-get", "-o", f"Dir::State::Lists={folder}", "-o", f"Dir::Cache={folder}"]
            call([*apt, "update"], fix)
            call([*apt, "download", "python3-pip-whl"], fix, cwd=folder)
            call(["dpkg-deb", "--extract", *folder.glob("*.deb"), folder / "files"], fix)
            wheel = next(folder.rglob("pip-*.whl"))
            call([PYTHON, wheel / "pip", "install", "--no-index", wheel], fix)


def install_packages(extras: list[str]) -> None:
    wanted = fingerprint(ROOT / "pyproject.toml", ROOT / "constraints.txt")
    stamps = [VENV / f".installed-{extra}" for extra in extras]
    if all(holds(stamp, wanted) for stamp in stamps):
        return

    say("Installing Python packages (a minute or two the first time) ...")
    install = ["install", "--only-binary=:all:", "--constraint=constraints.txt"]
    # pip takes a package that was cut off halfway for a whole one. So if it never returns, this
    # mark stays and the next run starts from an empty environment.
    place = VENV_STAMP.read_text()
    VENV_STAMP.write_text("unfinished")
    try:
        call(
            [PYTHON, "-m", "pip", *install, "--editable", f".[{','.join(extras)}]"],
            "pip could not install Kith's packages, for the reason above. Check the connection and "
            "the free disk space, then run this again. docs/install.md has more.",
            HATCH_BUILD_NO_HOOKS="true",  # build_web does that work, and knows when it is needed
        )
    except StepFailed:
        VENV_STAMP.write_text(place)
        raise
    call([PYTHON, "-m", "compileall", "-q", "src"], "Restore the file named above with git.")
    VENV_STAMP.write_text(place)
    for stamp in stamps:
        stamp.write_text(wanted)


def npm(args: list[str], stamp: Path, sources: list[Path], doing: str, fix: str) -> None:
    wanted = fingerprint(*sources)
    if not holds(stamp, wanted):
        say(doing)
        stamp.unlink(missing_ok=True)
        call([SCRIPTS / "npm", *args], fix, cwd=WEB)
        stamp.parent.mkdir(exist_ok=True)
        stamp.write_text(wanted)


def build_web() -> None:
    npm(
        ["ci", "--include=dev", "--no-audit", "--no-fund"],
        MODULES_STAMP,
        [WEB / "package.json", WEB / "package-lock.json"],
        "Installing the web app's packages ...",
        "npm could not install them, for the reason above. Check the connection and the free disk "
        "space, then run this again.",
    )
    sources = []
    for folder, folders, files in os.walk(WEB):
        folders[:] = [name for name in folders if name != "node_modules"]
        sources += [Path(folder, name) for name in files if Path(folder, name).is_file()]
    npm(
        ["run", "build"],
        APP_STAMP,
        sources,
        "Building the web app ...",
        "The web app did not build. Fix the error above, or delete web/node_modules and try again.",
    )


def take_turn(lock: sqlite3.Connection) -> None:
    """Wait for any other set-up. SQLite's is the standard library's one portable file lock."""
    waiting = False
    while True:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        if not waiting:
            say("Waiting for another set-up in this folder to finish ...")
        waiting = True


def set_up(extras: list[str]) -> None:
    try:
        with closing(sqlite3.connect(ROOT / ".set-up.lock", timeout=1)) as lock:
            take_turn(lock)
            make_venv()
            install_packages(extras)
            build_web()
    except StepFailed as error:
        sys.exit(str(error))
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            f"Set-up failed: {error}. Check that {ROOT} is whole, writable and has free space."
        )
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run the same command to finish it.")


def become(command: list[str], env: dict[str, str]) -> None:
    if os.name != "nt":
        os.execve(command[0], command, env)
    # Windows has no exec. Ctrl-C reaches the child too, which decides what it means.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command, env=env))


def main(args: list[str]) -> None:
    if args and args[0] in TOOLS:
        set_up(["web", args[0]])
        os.chdir(ROOT)
        become([str(PYTHON), *TOOLS[args[0]], *args[1:]], TOOL_ENV)
    else:
        set_up(["web"])
        typed = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"  # for fixes to quote
        become([str(SCRIPTS / "kith"), *args], {**os.environ, "KITH_COMMAND": typed})


if __name__ == "__main__":
    main(sys.argv[1:])
