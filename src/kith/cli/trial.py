"""`kith model test`: how well a model does everyday requests."""

from kith.cli.output import Json, result
from kith.cli.reach import connect, segment


def try_model(name: str, as_json: Json = False) -> None:
    """Ask a model for a greeting."""
    with connect() as client:
        trial = client.call("POST", f"/api/models/{segment(name)}/test")
    words = (
        f"{name} began to answer in {trial['first_word_seconds']:.2f} s: {trial['reply']}\n"
        f"Its window holds {trial['window']:,} tokens, and it "
        + ("is sent tools." if trial["tools"] else "cannot use tools.")
    )
    result(as_json, trial, words)
