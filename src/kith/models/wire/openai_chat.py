"""A request in OpenAI's chat format, which most servers speak."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kith.core.prompt import Prompt, Speech, ToolSpec
from kith.models.model import Endpoint
from kith.models.providers import Provider, provider_at

PATH = "/chat/completions"
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}  # as it documents


def request(endpoint: Endpoint, prompt: Prompt) -> dict[str, Any]:
    provider = provider_at(endpoint.url)
    told = prompt if provider.wants_its_reasoning else prompt.sealed_in_this_turn_only()
    messages = [
        message
        for speech in told.history
        for message in _messages(speech, prompt.data_urls(speech), provider)
    ]
    body: dict[str, Any] = {"messages": [{"role": "system", "content": prompt.rules}, *messages]}
    if prompt.tools:
        tools = map(_for_gemini, prompt.tools) if provider.name == "gemini" else prompt.tools
        body["tools"] = [{"type": "function", "function": tool} for tool in tools]
    if prompt.longest:  # OpenAI's reasoning models refuse the older name, which others need
        body["max_completion_tokens" if provider.name == "openai" else "max_tokens"] = (
            prompt.longest
        )
    if provider.takes_stream_options:
        body["stream_options"] = {"include_usage": True}
    return body


def _for_gemini(tool: ToolSpec) -> ToolSpec:
    """It has refused an object that names no properties, so such an argument goes as JSON text."""
    given: Any = tool.parameters.get("properties", {})
    as_text = {"type": "string", "description": "A JSON object."}
    named: Any = {
        name: as_text if kind == {"type": "object"} else kind for name, kind in given.items()
    }
    return replace(tool, parameters=tool.parameters | {"properties": named})


def _messages(speech: Speech, pictures: list[str], provider: Provider) -> Iterator[dict[str, Any]]:
    sealed: dict[str, Any] = speech.sealed.data if speech.sealed else {}
    message: dict[str, Any] = {"role": speech.role, "content": speech.text}
    if images := [{"type": "image_url", "image_url": {"url": url}} for url in pictures]:
        message["content"] = [*images, {"type": "text", "text": speech.text}]
    if provider.wants_its_reasoning and speech.role == "assistant":
        message["reasoning_content"] = sealed.get("reasoning_content", "")
    if not speech.calls:
        yield message
        return

    calls: list[dict[str, Any]] = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c, _ in speech.calls
    ]
    signatures = sealed.get("signatures") or ([_UNSIGNED] if provider.wants_a_signature else [])
    for call, signature in zip(calls, signatures, strict=False):
        call |= {"extra_content": signature} if signature else {}

    message |= {"content": speech.text or None, "tool_calls": calls}
    if "reasoning_details" in sealed:
        message["reasoning_details"] = sealed["reasoning_details"]
    yield message
    for made, result in speech.calls:
        yield {"role": "tool", "tool_call_id": made.id, "content": result}
