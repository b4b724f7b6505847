"""Having Ollama download a model, through its own route."""

from collections.abc import Callable

import httpx2
from pydantic import ValidationError

from kith.core.events import Progress
from kith.core.shape import Shape
from kith.models.hub import DOWNLOAD, DownloadFailed
from kith.net.check import Blocked, is_this_computer
from kith.net.way_out import WayOut

TIMEOUT = httpx2.Timeout(900, connect=10)  # it is silent while it checks a large file


class _Line(Shape):
    """Ollama leaves out a count that is zero. An error can be any line, under status 200."""

    status: str = ""
    digest: str = ""
    total: int = 0
    completed: int = 0
    error: str = ""


async def pull(
    way_out: WayOut,
    url: str,
    model: str,
    local_only: Callable[[], bool],
    report: Callable[[Progress], None],
) -> None:
    """Ollama stops when this request is dropped, and keeps what it has for the next."""

    def check_allowed() -> None:
        if local_only():  # Ollama opens its own connections, which the way out cannot see
            raise Blocked(
                f'Ollama is not downloading {model}, because "Nothing leaves this computer" is '
                "on. Turn it off in Settings to allow that."
            )

    check_allowed()
    host, *path = model.split("/")
    is_registry_here = len(path) == 2 and is_this_computer(host.partition(":")[0])
    body = {"model": model, "insecure": is_registry_here}  # which lets it use plain HTTP
    root, layers = url.removesuffix("/v1"), dict[str, _Line]()
    try:
        async with way_out.client(DOWNLOAD).stream(
            "POST", f"{root}/api/pull", json=body, timeout=TIMEOUT
        ) as response:
            async for text in response.aiter_lines():
                check_allowed()
                line = _Line.model_validate_json(text)
                if line.error:
                    raise DownloadFailed(
                        f"Ollama could not download {model}: {line.error[:300].rstrip('.')}. "
                        "Check the name and the connection, and try again."
                    )
                if line.status == "success":
                    return
                report(_progress(model, line, layers))
    except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
        raise DownloadFailed(
            f"No Ollama answers at {root}. Start it, or set OLLAMA_HOST to its address."
        ) from error
    except ValidationError:
        raise DownloadFailed(f"{root} did not answer as Ollama does. Check OLLAMA_HOST.") from None
    except httpx2.HTTPError as error:
        raise _cut_short(model) from error
    raise _cut_short(model)


def _progress(model: str, line: _Line, layers: dict[str, _Line]) -> Progress:
    """Each file of a model is counted apart, so the counts are added up."""
    if not line.digest:
        return Progress(text=f"{'Checking' if layers else 'Looking for'} {model}")
    layers[line.digest] = line
    return Progress(
        text=f"Downloading {model}",
        done=sum(layer.completed for layer in layers.values()),
        total=sum(layer.total for layer in layers.values()),
    )


def _cut_short(model: str) -> DownloadFailed:
    return DownloadFailed(
        f"Ollama stopped before {model} was whole. Try again to go on from there."
    )
