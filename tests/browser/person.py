"""What a person does and sees in the app, found by role and name as a screen reader would."""

from pathlib import Path

WEB = Path(__file__).parents[2] / "web"
DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def box(page):
    return page.get_by_role("textbox", name="Message")


def messages(page):
    return page.get_by_role("region", name="Messages")


def replies(page):
    return messages(page).get_by_role("article")


def panel(page):
    return page.get_by_role("region", name="About this conversation")


def row(page, text):
    return page.get_by_role("listitem").filter(has_text=text)


def posts(page, part):
    """A list that grows with each POST to an address that holds `part`."""
    sent = []
    page.on("request", lambda r: r.method == "POST" and part in r.url and sent.append(r.url))
    return sent


def send(page, text):
    box(page).fill(text)
    button(page, "Send").click()


def choose_from_menu(page, item):
    button(page, "Conversation menu").click()
    page.get_by_role("menuitem", name=item).click()
    return page.get_by_role("dialog")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def card(page, name):
    return messages(page).get_by_role("group", name=name)


def dialog(page, name):
    return page.get_by_role("dialog", name=name)


def from_search(page, name):
    page.keyboard.press("Control+k")
    page.get_by_role("option", name=name).click()


def browser_storage(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])")
