"""A scripted model that Kith takes for one on another computer."""

from contextlib import contextmanager

from tests.harness.model import ScriptedModel


@contextmanager
def model_at(web, url):
    with ScriptedModel() as remote:
        remote.url = url
        for route in ("models", "chat/completions"):
            web.serve(f"{url}/{route}", remote.respond)
        yield remote


def add(kith, name, url, **more):
    """Add a model without putting it to use."""
    return kith.call("POST", "/api/models", {"name": name, "url": url, "model": "scripted", **more})


def fall_back(kith, *names, **more):
    return kith.call("PUT", "/api/models/fallbacks", {"models": names, **more})
