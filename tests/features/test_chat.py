"""The list of conversations, and paging through one."""


def test_conversations_are_listed_newest_first_and_page_by_time(kith):
    first, second = kith.ask("first").conversation, kith.ask("second").conversation
    kith.ask("again", first)
    kith.call("PATCH", f"/api/chat/conversations/{second}", {"title": " Mine "})

    [newest] = kith.get("/api/chat/conversations", limit=1)
    rest = kith.get("/api/chat/conversations", before=newest["updated"])
    assert [row["title"] for row in (newest, *rest)] == ["first", "Mine"]


def test_earlier_entries_come_a_page_at_a_time(kith):
    conversation = None
    for number in range(60):
        conversation = kith.ask(f"number {number}", conversation).conversation
    path = f"/api/chat/conversations/{conversation}/entries"

    newest = kith.get(path)
    oldest = kith.get(path, before=newest["entries"][0]["id"])
    assert (newest["more"], oldest["more"]) == (True, False)
    said = [e["text"] for e in oldest["entries"] + newest["entries"] if e["kind"] == "message"]
    assert said == [f"number {number}" for number in range(60)]
