"""The ways in which a model can fail that the turn, or a screen, treats differently."""

from kith.core.errors import KithError, NotAllowed, Unavailable


class NoModel(KithError):
    code = "no_model"


class NoConsent(NotAllowed):
    code = "no_consent"


class ModelFailed(Unavailable):
    code = "model_failed"


class CutOff(ModelFailed):
    """The connection was lost."""


class Unreachable(CutOff):
    """No connection was made, so nothing was sent."""

    code = "model_unreachable"


class NotOffered(ModelFailed):
    """The server has no such route or model, and asking again will not change that."""


class WrongKey(ModelFailed):
    code = "wrong_key"


class Overflow(ModelFailed):
    code = "overflow"
    status = 400


class NoTools(ModelFailed):
    """The server refused the request because it held tools."""


class NoCredit(ModelFailed):
    code = "no_credit"


class Busy(ModelFailed):
    """It may work in a moment. `wait` is the seconds that the server asked for, if it did."""

    wait: float | None = None


class RateLimited(Busy):
    code = "rate_limited"
    status = 429


class StaleReasoning(ModelFailed):
    """The provider no longer takes its own signed reasoning, as when older turns were left out."""
