"""The local models that Kith offers, and which of them fits a computer."""

import os
from dataclasses import dataclass, field

from pydantic import JsonValue

GB = 1_000_000_000


@dataclass(frozen=True)
class Row:
    name: str
    label: str
    about: str
    repository: str
    file: str | None  # None for a model published as safetensors, which Kith converts
    size: int
    memory: int  # the least that the computer must have
    cores: int = 1
    tools: bool = True
    sampling: dict[str, JsonValue] = field(default_factory=dict)


_QWEN: dict[str, JsonValue] = {"temperature": 0.7, "top_p": 0.8, "top_k": 20, "min_p": 0}

STARTER = Row(
    name="starter",
    label="SmolLM2 135M",
    about="It is tiny, so it runs on anything. It chats and reads attached files, but cannot use "
    "tools and is often wrong.",
    repository="HuggingFaceTB/SmolLM2-135M-Instruct",
    file=None,
    size=271_000_000,
    memory=0,
    tools=False,
    # It loops easily. A repeat penalty that bites sooner also bends dates copied from a file.
    sampling={
        "temperature": 0.2,
        "top_p": 0.9,
        "dry_multiplier": 0.8,
        "dry_allowed_length": 24,
        "max_tokens": 512,
    },
)

CATALOGUE = (
    Row(
        name="large",
        label="Qwen3 8B",
        about="The best answers of these, for a fast computer with 16 GB of memory.",
        repository="Qwen/Qwen3-8B-GGUF",
        file="Qwen3-8B-Q4_K_M.gguf",
        size=5_030_000_000,
        memory=15 * GB,
        cores=8,
        sampling=_QWEN,
    ),
    Row(
        name="recommended",
        label="Qwen3 4B",
        about="For everyday use, on a computer with 8 GB of memory.",
        repository="Qwen/Qwen3-4B-GGUF",
        file="Qwen3-4B-Q4_K_M.gguf",
        size=2_500_000_000,
        memory=7 * GB,
        cores=2,
        sampling=_QWEN,
    ),
    Row(
        name="small",
        label="Qwen3 0.6B",
        about="Quick on an old computer, with simpler answers.",
        repository="Qwen/Qwen3-0.6B-GGUF",
        file="Qwen3-0.6B-Q8_0.gguf",
        size=640_000_000,
        memory=3 * GB,
        sampling=_QWEN,
    ),
    STARTER,
)


def row_for(choice: str) -> Row | None:
    return next((r for r in CATALOGUE if choice.lower() in (r.name, r.repository.lower())), None)


def fitting(memory: int, cores: int) -> Row:
    return next(row for row in CATALOGUE if memory >= row.memory and cores >= row.cores)


def best_here() -> Row:
    import psutil

    return fitting(psutil.virtual_memory().total, os.cpu_count() or 1)


def size_in_words(size: int) -> str:
    return f"{size / GB:.1f} GB" if size >= GB else f"{size / 1_000_000:.0f} MB"
