"""The services and servers that Kith knows by name, and where each differs from its format."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from kith.models.settings import Api


@dataclass(frozen=True)
class Provider:
    name: str
    label: str
    url: str
    api: Api = "openai"
    is_cloud: bool = True
    window: int | None = None  # where its list gives none. A smaller model says so, and is refitted
    takes_stream_options: bool = True
    wants_its_reasoning: bool = False  # a call is refused without the reasoning that led to it
    wants_a_signature: bool = False  # a call is refused without one, even if another model made it


PROVIDERS = (
    Provider("openai", "OpenAI", "https://api.openai.com/v1", "responses", window=128_000),
    Provider("anthropic", "Anthropic", "https://api.anthropic.com/v1", "anthropic"),
    Provider(
        "gemini",
        "Gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        window=128_000,
        wants_a_signature=True,
    ),
    Provider(
        "deepseek",
        "DeepSeek",
        "https://api.deepseek.com/v1",
        window=128_000,
        wants_its_reasoning=True,
    ),
    Provider("openrouter", "OpenRouter", "https://openrouter.ai/api/v1"),
    Provider("xai", "xAI", "https://api.x.ai/v1", window=128_000),
    Provider("mistral", "Mistral", "https://api.mistral.ai/v1", takes_stream_options=False),
    Provider("groq", "Groq", "https://api.groq.com/openai/v1"),
    Provider("ollama", "Ollama", "http://localhost:11434/v1", "ollama", is_cloud=False),
    Provider("lmstudio", "LM Studio", "http://localhost:1234/v1", is_cloud=False),
    Provider("vllm", "vLLM", "http://localhost:8000/v1", is_cloud=False),
    Provider("llamacpp", "llama.cpp", "http://localhost:8080/v1", is_cloud=False),
)
ANY_OTHER = Provider("", "", "")
_BY_HOST = {urlsplit(row.url).hostname: row for row in PROVIDERS if row.is_cloud}


def provider_at(url: str) -> Provider:
    return _BY_HOST.get(urlsplit(url).hostname, ANY_OTHER)


def label_for(host: str) -> str:
    return _BY_HOST[host].label if host in _BY_HOST else host
