"""Testing a model, and comparing two blind."""

from playwright.sync_api import expect

from tests.browser.person import button, field, posts, row
from tests.harness.model import Pause, ScriptedModel
from tests.harness.spending import add_remote, set_price
from tests.harness.trials import answer_well


def test_a_test_says_its_cost_first_and_its_misses_when_it_is_stopped(kith, model, page, audit):
    set_price(kith, "scripted", 3, 15)
    answer_well(model, but={"shopping": ["Milk and eggs."], "packing": [Pause()]})
    page.goto("/settings/trials")
    expect(row(page, "scripted")).to_contain_text("A test costs about $0.")
    button(page, "Test").click()
    audit(page.get_by_text("9 of 30 answered"))

    button(page, "Stop").click()
    expect(page.get_by_text("8 of 9")).to_be_visible()
    page.get_by_text("What it missed (1)").click()
    audit(page.get_by_text("It answered without “Read a file”"))


def test_the_winner_of_a_blind_comparison_can_take_the_job(kith, model, web, page, audit):
    with ScriptedModel() as far:
        add_remote(kith, web, far, "faraway")
        model.say("Plain words.")
        far.say("Fancy words.")
        page.goto("/settings/trials")
        field(page, "Coding").check()
        field(page, "scripted").check()
        field(page, "faraway").check()
        expect(page.get_by_text("The task leaves this computer")).to_contain_text("far.example")
        page.get_by_label("Your own task").fill("Name my variable")
        sent = posts(page, "/api/trials/comparisons")
        button(page, "Compare").dblclick()
        fancy = page.get_by_role("group", name="Answer").filter(has_text="Fancy words.")
        audit(fancy)

    assert len(sent) == 1
    expect(fancy).not_to_contain_text("faraway")
    button(fancy, "Pick this one").click()
    expect(fancy).to_contain_text("faraway")
    button(fancy, "Use it for coding").click()
    audit(page.get_by_text("Now used for coding"))
    jobs = {row["name"]: row["jobs"] for row in kith.get("/api/models")["models"]}
    assert (jobs["faraway"], "talking" in jobs["scripted"]) == (["coding"], True)
