"""The list of conversations, and paging through one."""


def test_conversations_are_listed_newest_first_and_page_by_time(kith):
    first, second = kith.ask("first").conversation, kith.ask("second").conversation
    kith.ask("again", first)
    kith.call("PATCH", f"/api/chat/conversations/{second}", {"title": " Mine "})

    [newest] = kith.get("/api/chat/conversations", limit=1)
    rest = kith.get("/api/chat/conversations", before=newest["updated"])
    assert [row["title"] for row in (newest, *rest)] == ["first", "Mine"]


def test_a_deleted_conversation_is_not_remembered_under_its_old_name(kith, model):
    def say(text):
        body = {"model": "kith", "messages": [{"role": "user", "content": text}]}
        kith.http.post("/v1/chat/completions", json=body, headers={"X-Kith-Conversation": "a"})

    say("my canary")
    kith.call("DELETE", f"/api/chat/conversations/{kith.get('/api/chat/conversations')[0]['id']}")
    say("afresh")

    assert "canary" not in model.last_prompt
    assert [row["title"] for row in kith.get("/api/chat/conversations")] == ["afresh"]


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
