"""Asking a server which models it has, how large their window is, and what they can do."""

import os
import re
from contextlib import suppress
from typing import TypeVar
from urllib.parse import quote

import httpx2
from pydantic import AliasChoices, AliasPath, Field, JsonValue, ValidationError

from kith.core.errors import KithError
from kith.core.shape import Shape
from kith.models.errors import NotOffered
from kith.models.failures import connection_failure, refusal
from kith.models.model import Abilities, Endpoint
from kith.models.providers import provider_at
from kith.net.check import is_this_computer

ASSUMED_WINDOW = 8192  # of a server on this computer that does not say
ASSUMED_REMOTE_WINDOW = 32_768
OLLAMA_WINDOW = 4096  # Ollama's smallest default; it drops what does not fit without a word
OLLAMA_ASKED_FOR = 8192
LM_STUDIO_WINDOW = 4096  # of a model that it has yet to load
LONGEST_REPLY = 32_000
SECONDS = 5

S = TypeVar("S", bound=Shape)


class _Listed(Shape):
    id: str
    owned_by: str | None = None
    window: int | None = Field(
        default=None,
        validation_alias=AliasChoices(
            "context_length",
            "max_model_len",
            "context_window",
            "max_context_length",
            "max_input_tokens",
        ),
    )
    max_tokens: int | None = None
    supported_parameters: list[str] | None = None
    sight: JsonValue = Field(
        default=None,
        validation_alias=AliasChoices(
            AliasPath("architecture", "input_modalities"),  # OpenRouter
            AliasPath("capabilities", "vision"),  # Mistral
            AliasPath("capabilities", "image_input", "supported"),  # Anthropic
        ),
    )

    @property
    def pictures(self) -> bool | None:
        if isinstance(self.sight, list):
            return "image" in self.sight
        return self.sight if isinstance(self.sight, bool) else None


class _Listing(Shape):
    data: list[_Listed] | None


class _LlamaProps(Shape):
    window: int = Field(validation_alias=AliasPath("default_generation_settings", "n_ctx"))
    tools: bool = Field(
        default=True, validation_alias=AliasPath("chat_template_caps", "supports_tools")
    )
    pictures: bool | None = Field(default=None, validation_alias=AliasPath("modalities", "vision"))


class _StudioModel(Shape):
    id: str
    type: str = ""
    loaded_context_length: int | None = None


class _StudioListing(Shape):
    data: list[_StudioModel]


class _OllamaModel(Shape):
    capabilities: list[str] | None = None
    parameters: str = ""
    model_info: dict[str, JsonValue] | None = None


class _OllamaLoaded(Shape):
    name: str
    context_length: int = 0


class _OllamaRunning(Shape):
    models: list[_OllamaLoaded]


def base_url(typed: str) -> str:
    """An address as people paste it, with or without the scheme, /v1 or the route."""
    typed = typed.strip()
    try:
        url = httpx2.URL(typed if "://" in typed else f"http://{typed}")
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.userinfo or url.query:
        raise KithError("Leave the key and anything after ? out of the address, and give it apart.")
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", url.host):
        raise KithError(f"{typed!r:.80} is not an address. Give one like http://localhost:8080/v1")
    if not 0 < (url.port or 80) < 65536:
        raise KithError(f"{url.port} is not a port. Give one from 1 to 65535.")
    if "://" not in typed and not url.port and not is_this_computer(url.host):
        url = url.copy_with(scheme="https")  # a key must not cross the internet in the clear
    path = re.sub("/(chat/completions|responses|messages|api/chat)$", "", url.path.rstrip("/"))
    return str(url.copy_with(path=path or "/v1", fragment=None))


def ollama_url() -> str:
    """Where Ollama's own command line would look for it."""
    named = os.environ.get("OLLAMA_HOST", "").strip() or "127.0.0.1"
    has_port = "://" in named or re.search(r":\d+$", named)
    return base_url((named if has_port else f"{named}:11434").replace("0.0.0.0", "127.0.0.1"))


async def model_ids(endpoint: Endpoint) -> list[str]:
    url = f"{endpoint.url}/models"
    if endpoint.api == "anthropic":  # its pages hold 20 unless told
        url = f"{endpoint.root}/v1/models?limit=1000"
    listing = await _ask(endpoint, _Listing, url)
    return sorted(model.id for model in listing.data or ())


async def llama_abilities(endpoint: Endpoint) -> Abilities:
    props = await _ask(endpoint, _LlamaProps, f"{endpoint.root}/props")
    window = props.window or ASSUMED_WINDOW
    return Abilities(window, props.tools, keep_alive=False, pictures=props.pictures)


async def abilities(endpoint: Endpoint) -> Abilities:
    """Raises ModelFailed if the server does not say."""
    if endpoint.api == "ollama":
        return await _ollama_abilities(endpoint)
    if endpoint.api == "anthropic":
        with suppress(NotOffered):  # other servers speak the format, and list as OpenAI does
            return await _anthropic_abilities(endpoint)

    listing = (await _ask(endpoint, _Listing, f"{endpoint.url}/models")).data or []
    owners = {model.owned_by for model in listing}
    if "library" in owners:
        return await _ollama_abilities(endpoint)
    if "llamacpp" in owners:
        return await llama_abilities(endpoint)
    if "organization_owner" in owners:
        with suppress(NotOffered):
            return await _lm_studio_abilities(endpoint)

    listed = next((model for model in listing if model.id == endpoint.model), _Listed(id=""))
    tools = listed.supported_parameters is None or "tools" in listed.supported_parameters
    return Abilities(listed.window or assumed(endpoint).window, tools, pictures=listed.pictures)


def assumed(endpoint: Endpoint) -> Abilities:
    near = is_this_computer(httpx2.URL(endpoint.url).host)
    usual = provider_at(endpoint.url).window or ASSUMED_REMOTE_WINDOW
    return Abilities(ASSUMED_WINDOW if near else usual, tools=True)


async def _anthropic_abilities(endpoint: Endpoint) -> Abilities:
    """Asked by its id, since an alias is not in the list."""
    model = await _ask(endpoint, _Listed, f"{endpoint.root}/v1/models/{quote(endpoint.model)}")
    if not model.window:
        raise NotOffered(f"{endpoint.title} does not give its window. Set one with --window.")
    longest = model.max_tokens and min(model.max_tokens, LONGEST_REPLY)
    return Abilities(model.window, tools=True, longest_reply=longest, pictures=model.pictures)


async def _lm_studio_abilities(endpoint: Endpoint) -> Abilities:
    """The window that it loaded a model with is often far below the model's largest."""
    listing = await _ask(endpoint, _StudioListing, f"{endpoint.root}/api/v0/models")
    model = next((m for m in listing.data if m.id == endpoint.model), _StudioModel(id=""))
    sees = {"vlm": True, "llm": False}.get(model.type)
    return Abilities(model.loaded_context_length or LM_STUDIO_WINDOW, tools=True, pictures=sees)


async def _ollama_abilities(endpoint: Endpoint) -> Abilities:
    model = await _ask(endpoint, _OllamaModel, f"{endpoint.root}/api/show", model=endpoint.model)
    running = await _ask(endpoint, _OllamaRunning, f"{endpoint.root}/api/ps")
    names = (endpoint.model, f"{endpoint.model}:latest")
    loaded = next((m.context_length for m in running.models if m.name in names), 0)
    fixed = re.search(r"^num_ctx\s+(\d+)", model.parameters, re.MULTILINE)
    window = loaded or OLLAMA_WINDOW
    if endpoint.api == "ollama":  # only its own format can ask. Another size reloads the model
        about = (model.model_info or {}).items()
        trained = [
            n for name, n in about if name.endswith(".context_length") and isinstance(n, int)
        ]
        window = min([max(loaded, OLLAMA_ASKED_FOR), *trained])
    return Abilities(
        window=int(fixed[1]) if fixed else window,
        tools=model.capabilities is None or "tools" in model.capabilities,
        pictures=None if model.capabilities is None else "vision" in model.capabilities,
    )


async def _ask(endpoint: Endpoint, shape: type[S], url: str, **body: str) -> S:
    try:
        response = await endpoint.client.request(
            "POST" if body else "GET",
            url,
            json=body or None,
            headers=endpoint.headers,
            auth=endpoint.auth,
            timeout=SECONDS,
        )
    except httpx2.HTTPError as error:
        raise connection_failure(endpoint.title, error) from error
    if not response.is_success:
        raise refusal(endpoint.title, response.status_code, response.text, response.headers)
    try:
        return shape.model_validate_json(response.content)
    except ValidationError:
        raise NotOffered(
            f"{url} did not answer as a model server does. Check the address."
        ) from None
