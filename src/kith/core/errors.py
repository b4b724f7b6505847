"""Failures that a person can act on. Each message names the cause and the fix."""


class KithError(Exception):
    """`code` lets a program tell failures apart; `status` is how HTTP reports this one."""

    code = "invalid"
    status = 400


class NotSignedIn(KithError):
    code = "not_signed_in"
    status = 401


class NotAllowed(KithError):
    code = "not_allowed"
    status = 403


class Locked(KithError):
    code = "locked"
    status = 403

    def __init__(self) -> None:
        super().__init__("The emergency lock is on. Sign in again, or run: kith unlock")


class NotFound(KithError):
    code = "not_found"
    status = 404


class Conflict(KithError):
    code = "conflict"
    status = 409


class TooLarge(KithError):
    code = "too_large"
    status = 413


class LockedOut(KithError):
    code = "locked_out"
    status = 429


class Unavailable(KithError):
    """Something that Kith relies on did not answer, or answered badly."""

    code = "unavailable"
    status = 502


class Unexpected(KithError):
    """A fault in Kith. Only its kind is shown, since its text could hold anything."""

    code = "unexpected"
    status = 500

    def __init__(self, error: BaseException, log: object) -> None:
        super().__init__(
            f"Something went wrong inside Kith ({type(error).__name__}). "
            f"Try again; the details are in {log}."
        )
