"""Kith is small at rest: what a first answer does not need is not imported."""

HEAVY = {
    *("numpy", "xllamacpp", "gguf", "safetensors", "cryptography", "argon2", "rich", "openai"),
    *("prompt_toolkit", "psutil", "tomlkit", "uvloop", "PIL"),
}


def test_starting_and_answering_imports_nothing_heavy(home, model, tmp_path):
    home.json("model", "add", "scripted", "--url", model.url, "--model", "scripted")
    log = tmp_path / "imports"
    with log.open("w") as stderr, home.process(python_options=["-v"], stderr=stderr) as kith:
        body = {"model": "kith", "messages": [{"role": "user", "content": "hi"}]}
        kith.call("POST", "/v1/chat/completions", body)
    imported = {line.split("'")[1] for line in log.open() if line.startswith("import '")}

    assert "kith.features.files.tools" in imported
    assert not imported & HEAVY
    assert "kith.features.help.topics" not in imported
    assert not [name for name in imported if name.endswith((".routes", ".checks", ".jobs"))]
