"""A real Chromium on the built app. Anything that goes wrong in a page fails its test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import DESKTOP, WEB

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE = 20_000  # ms, for a busy machine; a passing test never waits this long
REPORT_BREACHES = """
    addEventListener("securitypolicyviolation", (event) =>
        reportError(new Error(`${event.violatedDirective} blocked ${event.blockedURI}`)));
"""
AXE = WEB / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
    const found = [];
    for (const theme of ["night", "day"]) {
        document.documentElement.dataset.theme = theme;
        const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
        for (const { id, nodes } of violations)
            found.push(...nodes.map((at) => `${theme} ${id}: ${at.html} ${at.failureSummary}`));
    }
    return found;
}"""

expect.set_options(timeout=PATIENCE)


# Not for the whole run: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("KITH_TEST_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip(f"needs a browser: {', '.join(NAMES)}, or a path in KITH_TEST_BROWSER")
    with sync_playwright() as playwright:
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[loopback_only])


@pytest.fixture
def visit(browser):
    """Opens an address in a browser profile of its own, and gives the page."""
    contexts, faults = [], []

    def open_page(url, **options):
        origin = "/".join(url.split("/")[:3]) + "/"

        def check_host(request):
            if not request.url.startswith(origin):
                faults.append(f"a request to {request.url}")

        usual = {"viewport": DESKTOP, "locale": "en-GB", "reduced_motion": "reduce"}
        context = browser.new_context(base_url=origin, **usual | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.add_init_script(REPORT_BREACHES)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("dialog", lambda box: (faults.append(f"a {box.type} box"), box.dismiss()))
        context.on("request", check_host)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def sign_in(visit):
    """Follows a Kith's one-time link, and gives the page once the app shows."""

    def follow_link(kith, **options):
        page = visit(kith.link(), **options)
        expect(page.get_by_role("textbox", name="Message")).to_be_visible()
        return page

    return follow_link


@pytest.fixture
def page(kith, sign_in):
    return sign_in(kith)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """A folder that is the whole PATH, so that no test reaches this computer's sudo or Docker."""
    (folder := tmp_path / "programs").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder


@pytest.fixture
def audit():
    """Waits for something to show, then checks the whole page."""
    if not AXE.is_file():
        pytest.skip("needs axe-core: run `npm ci` in web/")

    def check(shown):
        expect(shown.first).to_be_visible()
        if shown.page.evaluate("typeof axe") == "undefined":
            shown.page.evaluate(AXE.read_text("utf-8"))
        assert shown.page.evaluate(AUDIT) == [], shown.page.url

    return check
