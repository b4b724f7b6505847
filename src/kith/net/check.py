"""The connect check: which addresses a host may be reached at, for a given purpose."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from kith.core.errors import NotAllowed

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Awaitable[list[str]]]

_NAT64 = ip_network("64:ff9b::/96")


@dataclass(frozen=True)
class Purpose:
    """Why Kith connects. Only an address that the person chose may be a private one."""

    what: str  # completes "Kith did not connect to HOST to ..."
    chosen: bool = False


class Blocked(NotAllowed):
    code = "blocked"


async def system_resolver(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(row[4][0]) for row in found]


def is_this_computer(host: str) -> bool:
    """Decided without a look-up, since a look-up would itself leave the computer."""
    known = _without_lookup(host)
    return bool(known) and all(a.is_loopback or a.is_unspecified for a in known)


def check_leaving(host: str, purpose: Purpose, local_only: bool) -> None:
    if local_only and not is_this_computer(host):
        raise Blocked(
            f'Kith did not connect to {host} to {purpose.what}, because "Nothing leaves this '
            'computer" is on. Turn it off in Settings to allow that.'
        )


async def allowed_addresses(
    host: str, purpose: Purpose, local_only: bool, resolve: Resolver
) -> list[str]:
    """Connect to one of these and not to the name, which could resolve differently next time."""
    check_leaving(host, purpose, local_only)
    addresses = _without_lookup(host) or [_plain(found) for found in await resolve(host)]
    if not purpose.chosen and not all(map(_is_public, addresses)):
        raise Blocked(
            f"Kith did not connect to {host} to {purpose.what}, because it is not a public address."
        )
    return list(dict.fromkeys(map(str, addresses)))


def _without_lookup(host: str) -> list[Address]:
    if host == "localhost":
        return [ip_address("127.0.0.1"), ip_address("::1")]
    try:
        return [_plain(host)]
    except ValueError:
        return []


def _plain(text: str) -> Address:
    address = ip_address(text)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        inner = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.sixtofour
        address = inner or address
    return address.is_global and not address.is_multicast
