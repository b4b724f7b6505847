"""Web addresses: as a tool's argument, and as they stand in a text."""

import re
from collections.abc import Iterator
from typing import Any

import httpx2
from pydantic_core import core_schema

LONGEST = 4000

_IN_TEXT = re.compile(
    r"""
    (?<! [\w@.-] ) (?: https?:// | (?= [\w-]{1,63} (?: \.[\w-]{1,63} ){0,8} \.[^\W\d_]{2} ) )
    (?: [^\s<>"`()\[\]“”，。] | \( [^\s<>()]{0,200} \) | \[ [^\s<>()\[\]]{0,60} \] (?!\() ){1,4000}
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Url(str):
    """An http or https address, spelled as it is sent. The gate judges an argument of this type."""

    __slots__ = ()

    @classmethod
    def parse(cls, typed: str) -> "Url":
        """Raises ValueError. What has no scheme is taken to be https."""
        typed = typed.strip()
        has_scheme = re.match(r"[a-zA-Z][a-zA-Z+-]*:(?!\d)", typed)
        try:
            url = httpx2.URL(typed if has_scheme else f"https://{typed}").copy_with(fragment=None)
            is_web = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
        except httpx2.InvalidURL as error:
            raise ValueError(f"this is not a web address: {error}") from None
        if not is_web:
            raise ValueError("this should be a web address that begins with http:// or https://")
        if url.userinfo:  # https://bank.example@evil.example reads as one site and is another
            raise ValueError("an address may not hold a name or password before an @")
        if len(str(url)) > LONGEST:
            raise ValueError(f"an address may have {LONGEST:,} characters at most")
        return cls(url)

    @property
    def host(self) -> str:
        """In ASCII, so that no look-alike letter can pass for another site."""
        return httpx2.URL(self).raw_host.decode()

    @property
    def site(self) -> str:
        return self.host.removeprefix("www.")

    @property
    def page(self) -> tuple[str, int | None, bytes]:
        """The same for the few spellings of one address. Any more could carry a message."""
        url = httpx2.URL(self)
        return self.site, url.port, url.raw_path.removesuffix(b"/")

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema())


def addresses_in(text: str) -> Iterator[Url]:
    """A full stop after an address may be part of it or not, so both readings are given."""
    for found in dict.fromkeys(_IN_TEXT.findall(text)):
        for typed in {found, found.rstrip(".,;:!?'’*_")}:
            try:
                yield Url.parse(typed)
            except ValueError:
                continue
