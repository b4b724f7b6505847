"""A run shows how a reply came about, and can be branched from without doing anything twice."""

from hypothesis import given
from hypothesis import strategies as st

from kith.features.runs.differences import MOST_WORDS, differences
from tests.harness.model import Pause, call


def run_of(kith, told):
    return kith.get(f"/api/runs/{told.events[0]['turn']}")


def of_kind(run, kind):
    return [entry for entry in run["entries"] if entry["kind"] == kind]


def branched(kith, run, **changes):
    entries = kith.branch(run["message"]["id"], **changes)
    return kith.get(f"/api/runs/{entries[-1]['turn']}")


def test_a_run_has_its_calls_steps_and_totals_beside_the_budget(kith, model):
    kith.set("budget.steps", 7)
    model.say(call("write_file", path="a.txt", content="A")).say("It is ", "written.")
    run = run_of(kith, kith.ask("Write it", answers=["once"]))

    assert [entry["kind"] for entry in run["entries"]] == ["reply", "step", "reply"]
    assert of_kind(run, "step")[0]["approval"]["answer"] == "once"
    used = [reply["usage"] for reply in of_kind(run, "reply")]
    assert run["totals"]["tokens"]["used"] == sum(u["input"] + u["output"] for u in used) > 0
    assert run["totals"]["steps"] == {"used": 1, "limit": 7}
    assert (run["answer"], run["shown"], run["running"]) == ("It is written.", True, False)


def test_a_run_says_while_it_is_running(kith, model):
    earlier = kith.ask("Hello")
    model.say("So far", pause := Pause())
    kith.begin("Go on", earlier.conversation)
    pause.reached.wait()
    newest = kith.entries(earlier.conversation)[-1]["turn"]

    assert kith.get(f"/api/runs/{newest}")["running"]
    assert not run_of(kith, earlier)["running"]


def test_only_a_message_has_a_run(kith):
    reply = kith.ask("Hello").entries("reply")[0]["id"]
    for path, status in ((reply, 404), (9999, 404), ("1/differences/9999", 404), (2**70, 400)):
        assert kith.http.get(f"/api/runs/{path}").status_code == status


def test_a_branch_runs_no_earlier_write_or_command_again(kith, model, home):
    model.say(call("write_file", path="list.txt", content="tea"))
    model.say(call("run_command", command="echo ran >> count.txt; echo counted", host=True))
    model.say("Both done.")
    first = run_of(kith, kith.ask("Do both", answers=["once", "once"]))
    home.write("list.txt", "changed since")
    command, last_call = of_kind(first, "step")[1], of_kind(first, "reply")[-1]

    model.say("The disk is full.")
    second = branched(kith, first, before=last_call["id"], results={command["id"]: "No room left"})

    assert (home.workspace / "list.txt").read_text() == "changed since"
    assert (home.workspace / "count.txt").read_text() == "ran\n"
    assert "No room left" in model.requests[-1]["messages"][-1]["content"]
    turn = first["message"]["id"]
    assert [(o["turn"], o["changed"]) for o in second["origins"]] == [
        *[(turn, False)] * 3,
        (turn, True),
    ]
    assert (second["totals"]["tally"]["calls"], second["totals"]["steps"]["used"]) == (1, 0)
    assert second["shown"]
    assert not kith.get(f"/api/runs/{turn}")["shown"]


def test_a_replay_sends_the_same_steps_again_and_the_answers_are_compared(kith, model, home):
    home.write("tram.txt", "05:40")
    model.say(call("read_file", path="tram.txt")).say("It leaves at 05:40, daily.")
    first = run_of(kith, kith.ask("When?"))
    home.write("tram.txt", "07:00")
    model.say("It leaves at 05:45.")
    second = branched(kith, first, before=of_kind(first, "reply")[-1]["id"])

    before, after = (request["messages"][-1]["content"] for request in model.requests[-2:])
    assert after == before
    assert "05:40" in after
    found = kith.get(f"/api/runs/{first['message']['id']}/differences/{second['message']['id']}")
    differing = [(each["one"], each["other"]) for each in found if not each["same"]]
    assert differing == [("05:40, daily", "05:45")]


@given(*[st.text("ab ,\n東京").map(str.strip)] * 2)
def test_the_stretches_make_up_both_answers(one, other):
    found = differences(one, other)
    assert "".join(stretch.one for stretch in found) == one
    assert "".join(stretch.other for stretch in found) == other


def test_answers_too_long_to_mark_are_refused_by_name(kith, model):
    model.say("word " * (MOST_WORDS + 1))
    turn = kith.ask("Talk").events[0]["turn"]
    refusal = kith.http.get(f"/api/runs/{turn}/differences/{turn}")
    assert refusal.status_code == 413
    assert "10,000 words" in refusal.text


def test_the_slash_command_sums_up_the_last_run_with_no_model(kith, model, home):
    conversation = (empty := kith.ask("/run")).conversation
    assert empty.text.startswith("There is no run")

    home.write("a.txt", "A")
    model.say(call("read_file", path="a.txt")).say("A.")
    turn = kith.ask("Read it", conversation).events[0]["turn"]
    kith.ask("/run", conversation)
    said = kith.ask("/run", conversation).text

    assert said.startswith("2 calls to scripted, 1 step, ")
    assert said.endswith(f"(/runs/{turn})")
    assert len(model.requests) == 2
