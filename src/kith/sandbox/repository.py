"""Telling a git repository that runs nothing from one that could."""

import re
from contextlib import suppress
from pathlib import Path

from kith.sandbox import exact

LONGEST_CONFIG = 100_000
# What `git init`, `git clone` and commits leave. Anything else may point git at other settings.
_USUAL = """
    HEAD ORIG_HEAD FETCH_HEAD AUTO_MERGE COMMIT_EDITMSG branches config description hooks index info
    logs objects packed-refs refs shallow
""".split()  # noqa: SIM905
_INERT_LINE = re.compile(
    rb"""
    | \[ (?: core | user | extensions | (?: remote | branch ) [ ] "[\w./-]+" ) \]
    | (?: repositoryformatversion | filemode | bare | logallrefupdates | ignorecase | symlinks
        | precomposeunicode | objectformat | name | email | fetch | merge )
      [ ]=[ ] [^\\\x00-\x1f]*
    # A remote on this computer has hooks of its own, which a push would run.
    | url [ ]=[ ] (?: https:// | ssh:// | \w+@\w[\w.-]*: ) \w [\w.@:/~%+-]*
    | remote [ ]=[ ] origin
    """,
    re.VERBOSE,
)


def is_inert(git_folder: Path) -> bool:
    """It has no hook, and no setting by which git would start a program."""
    with suppress(OSError):
        names, hooks = _names_in(git_folder), git_folder / "hooks"
        with exact.reading(git_folder / "config") as file:
            config = file.read(LONGEST_CONFIG)
        return (
            names <= set(_USUAL)
            and all(
                name.endswith(".sample") for name in (_names_in(hooks) if "hooks" in names else ())
            )
            and (b"remote = " not in config or b'[remote "origin"]\n\turl = ' in config)
            and len(config) < LONGEST_CONFIG
            and all(_INERT_LINE.fullmatch(line.strip(b" \t")) for line in config.split(b"\n"))
        )
    return False


def _names_in(folder: Path) -> set[str]:
    with exact.listing(folder) as entries:
        return {entry.name for entry in entries}
