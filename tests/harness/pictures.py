"""Making pictures, and finding them in a request of any wire format."""

from base64 import b64decode
from io import BytesIO

from PIL import Image


def saved(image, kind="PNG", **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def plain(colour="red", size=(60, 40), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def text_of(message):
    content = message["content"] or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


def pictures_in(api, body):
    """The bytes of each, in order. Every format takes them in the person's messages."""
    found = []
    for message in body["input" if api == "responses" else "messages"]:
        content = message.get("content")
        parts = content if isinstance(content, list) else []
        own = message.get("images", []) + [_data(p) for p in parts if "image" in p["type"]]
        assert not own or message["role"] == "user"
        found += [b64decode(data, validate=True) for data in own]
    return found


def _data(part):
    if part["type"] == "image":
        return part["source"]["data"]
    url = part["image_url"]["url"] if part["type"] == "image_url" else part["image_url"]
    kind, _, data = url.partition(",")
    assert kind == "data:image/jpeg;base64"
    return data
