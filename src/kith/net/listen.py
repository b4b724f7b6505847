"""Opening the port that Kith is reached on."""

import errno
import socket

from kith.core.errors import KithError


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise KithError(
                f"Port {port} is in use by another program. Stop that program, or pick another "
                "port with: kith start --port NUMBER"
            ) from error
        raise KithError(
            f"Kith cannot listen on {host} port {port} ({error.strerror}). "
            "Change server.host or server.port with: kith config set"
        ) from error
    # Connections inherit this. Without it, a reply's first word can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
