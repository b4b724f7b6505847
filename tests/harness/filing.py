"""Making projects, and filing conversations, as the web app does."""

CONVERSATIONS = "/api/chat/conversations"


def add_project(kith, name="Garden", **more):
    return kith.call("POST", "/api/projects", {"name": name, **more})["id"]


def file(kith, conversation, **changes):
    return kith.call("PATCH", f"{CONVERSATIONS}/{conversation}", changes)


def about(kith, conversation):
    return kith.get(f"{CONVERSATIONS}/{conversation}")


def titles(kith, **only):
    return [row["title"] for row in kith.get(CONVERSATIONS, **only)]


def refusal(response):
    return response.status_code, response.json()["error"]["message"]
