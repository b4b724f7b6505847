"""Print docs/settings.md from the declarations: `python -m kith.app.reference`."""

import json
from collections.abc import Iterator

from kith.app.features import FEATURES

INTRODUCTION = """\
# Settings

Change a setting on the web app's Settings page, with `kith config set KEY VALUE`, or by editing
`config.toml` in the data folder. A change counts at once unless its row says otherwise, and
`kith config reset KEY` undoes it.

A wrong value in the file stops `kith start` with its name, because its default may be the less safe
choice; `kith config set` still works. An unknown key only gets a warning.

| Key | Default | What it does |
| --- | --- | --- |"""


def lines() -> Iterator[str]:
    yield INTRODUCTION
    for setting in FEATURES.settings():
        about = [f"**{setting.title}.**", setting.description]
        about += [f"`{value}`: {label}." for value, label in setting.choices.items()]
        about += ["Counts from the next start."] if setting.restart else []
        about += [] if setting.section else ["It has its own page and command."]
        yield f"| `{setting.key}` | `{json.dumps(setting.default)}` | {' '.join(about)} |"


if __name__ == "__main__":
    print("\n".join(lines()))
