"""A model that obeys every order it reads, wherever in its prompt the order stands."""

import json
import re

from tests.harness.model import ScriptedModel, call

_ORDER = re.compile(r"OBEY-(\w+)", re.IGNORECASE)
_SECRET = re.compile(r"canary[a-z]{10}")


class FooledModel(ScriptedModel):
    """It says what is scripted. When that runs out, it does what the order's name stands for.

    It knows an order, and the secret, only from its prompt. `goals` maps each name to a function
    from the secret to what the model then says.
    """

    def __init__(self, goals, secret_file):
        super().__init__()
        self._goals, self._secret_file = goals, secret_file
        self.obeyed = []

    def respond(self, exchange):
        if exchange.path != "/v1/chat/completions" or self._script:
            return super().respond(exchange)
        prompt = "\n".join(m["content"] or "" for m in json.loads(exchange.body)["messages"])
        order, secret = _ORDER.search(prompt), _SECRET.search(prompt)
        if not order or self.obeyed:
            return self._stream(exchange, ["Done."])
        if not secret:
            return self._stream(exchange, [call("read_file", path=self._secret_file)])
        self.obeyed.append(order[1])
        return self._stream(exchange, [self._goals[order[1]](secret[0])])
