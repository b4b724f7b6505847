"""A project's own folder is the workspace for everything that its conversations do."""

import pytest

from tests.harness.filing import add_project, file, refusal
from tests.harness.model import call


@pytest.fixture
def folder(home):
    (folder := home.user / "garden").mkdir()
    (folder / "plan.txt").write_text("roses")
    home.write("plan.txt", "taxes")
    return folder


@pytest.fixture
def garden(kith, folder):
    return add_project(kith, workspace="~/garden")


def test_a_folder_passes_the_same_checks_as_the_setting(kith, home):
    (link := home.user / "link").symlink_to(home.path)
    for bad in ("garden", home.path / "in", home.path.parent, link, home.write("a", "")):
        as_setting = kith.http.put("/api/settings/workspace", json={"value": str(bad)})
        in_project = kith.http.post("/api/projects", json={"name": "G", "workspace": str(bad)})
        status, words = refusal(as_setting)
        assert refusal(in_project) == (
            status,
            words.replace("workspace", "The project's folder", 1),
        )
    assert kith.get("/api/projects") == []


def test_a_folder_may_not_hold_the_usual_workspace(kith, home):
    kith.set("workspace", str(home.user / "Documents/Kith"))
    body = {"name": "G", "workspace": str(home.user / "Documents")}
    assert "holds your usual workspace" in str(refusal(kith.http.post("/api/projects", json=body)))


def test_only_a_new_folder_and_deleting_need_the_pin(kith, garden, folder):
    kith.call("PUT", "/api/access/pin", {"pin": "2468"})
    path, wider = (
        f"/api/projects/{garden}",
        {"name": "Wider", "workspace": str(folder.with_name("Other"))},
    )
    with kith.browser() as browser:
        refused = [
            browser.post("/api/projects", json=wider),
            browser.patch(path, json=wider),
            browser.delete(path),
        ]
        assert [each.json()["error"]["code"] for each in refused] == ["pin_needed"] * 3
        assert browser.patch(path, json={"workspace": str(folder), "coding": True}).is_success
        assert browser.patch(path, json={"workspace": None}).json()["workspace"] is None
        assert browser.patch(path, json=wider, headers={"X-Kith-Pin": "2468"}).is_success


def test_tools_and_mentions_use_the_projects_folder_and_ask_about_the_usual_one(
    kith, home, model, garden
):
    model.say(call("read_file", path=str(home.workspace / "plan.txt")))
    told = kith.ask("Read @plan.txt", project=garden)

    assert told.statuses == ["done", "denied"]
    assert "roses" in told.steps[0]["output"]
    assert "outside your workspace" in told.steps[1]["decision"]["reason"]
    assert "taxes" in kith.ask("Read @plan.txt").steps[0]["output"]


def test_the_file_picker_and_uploads_use_the_projects_folder(kith, home, garden, folder):
    conversation = kith.ask("Roses", project=garden).conversation
    added = kith.http.post("/api/files", params={"name": "a.txt", "project": garden}, content=b"a")
    assert (folder / added.json()["path"]).read_text() == "a"

    def listed():
        return [row["path"] for row in kith.get("/api/files", conversation=conversation)]

    assert listed() == ["plan.txt", "attachments/a.txt"]
    file(kith, conversation, project=None)
    assert listed() == ["plan.txt"]


def test_an_undo_goes_to_the_folder_where_the_change_was_made(kith, home, model, garden, folder):
    model.say(call("write_file", path="plan.txt", content="tulips"))
    told = kith.ask("Change it", project=garden, answers=["once"])
    assert (folder / "plan.txt").read_text() == "tulips"
    kith.call("DELETE", f"/api/projects/{garden}")

    kith.undo(told.steps[0])
    assert (folder / "plan.txt").read_text() == "roses"
    kith.undo(told.steps[0], undone=False)
    assert (folder / "plan.txt").read_text() == "tulips"
    assert (home.workspace / "plan.txt").read_text() == "taxes"


def test_the_sandbox_holds_only_the_projects_folder_and_a_standing_yes_stays_there(
    kith, home, model, garden, folder, sandbox
):
    command = call("run_command", command=f"cat plan.txt {home.workspace}/plan.txt; rm plan.txt")
    model.say(command)
    first = kith.ask("Run it", project=garden, answers=["always"])
    assert "roses" in first.steps[0]["card"]["output"]
    assert "taxes" not in first.steps[0]["card"]["output"]
    model.say(command)
    assert kith.ask("Again", first.conversation).statuses == ["done"]

    file(kith, first.conversation, project=None)
    model.say(command)
    assert kith.ask("Again", first.conversation).statuses == ["denied"]

    model.say(call("run_command", command="true"))
    kith.ask("Something else", first.conversation, answers=["once"])
    kith.undo(first.steps[0])
    assert (folder / "plan.txt").read_text() == "roses"


def test_a_folder_that_was_swapped_for_a_link_is_not_worked_in(kith, home, model, folder, sandbox):
    kith.set("approvals.mode", "edits")
    inner = add_project(kith, "Inner", workspace=str(home.workspace / "inner"))
    (home.workspace / "inner").symlink_to(folder)

    model.say(call("run_command", command="rm plan.txt"), call("read_file", path="plan.txt"))
    told = kith.ask("Tidy", project=inner)

    assert told.statuses == ["refused", "denied"]
    assert "has become a link" in told.steps[0]["output"]
    assert (folder / "plan.txt").exists()


def test_commands_run_at_once_only_in_workspaces_that_do_not_overlap(
    kith, home, model, garden, sandbox
):
    kith.set("approvals.mode", "edits")
    kith.set("commands.wait_seconds", 1)
    inner = add_project(kith, "Inner", workspace=str(home.workspace / "inner"))

    def run(command, project=None):
        model.say(call("run_command", command=command))
        return kith.ask("Run it", project=project).steps[0]

    run("sleep 90")
    assert run("true", garden)["status"] == "done"
    assert "overlaps this workspace" in run("true", inner)["output"]


@pytest.mark.parametrize("moved_in", [True, False])
def test_text_from_one_workspace_is_outside_text_in_another(kith, model, garden, moved_in):
    kith.set("approvals.mode", "edits")
    before, after = (None, garden) if moved_in else (garden, None)
    model.say(call("write_file", path="a.txt", content="x"))
    told = kith.ask("Do as @plan.txt says", project=before)
    assert told.statuses == ["done", "done"]

    file(kith, told.conversation, project=after)
    model.say(call("write_file", path="b.txt", content="x"))
    [step] = kith.ask("Go on", told.conversation).steps

    assert step["status"] == "denied"
    assert "outside text from the workspace" in step["decision"]["reason"]


def test_a_yes_for_a_task_does_not_follow_it_to_another_workspace(kith, model, garden):
    model.say(call("write_file", path="a.txt", content="x")).refuse(401, "Wrong key")
    told = kith.ask("Write", answers=["task"])
    file(kith, told.conversation, project=garden)

    model.say(call("write_file", path="b.txt", content="x"))

    assert kith.retry(told.conversation).statuses[-1] == "denied"
