// The public sign-in page. It shares styles and the HTTP client with the app, and nothing else.
import "@/ui/base.css";
import "./signin.css";
import { ApiError, client } from "@/app/api/client";
import { forgetDrafts } from "@/app/api/leaving";
import { t } from "@/ui/text";

const find = <T extends HTMLElement>(selector: string) => document.querySelector(selector) as T;

/** Where to go once signed in. An address on any other site is ignored. */
function destination(): string {
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  const url = URL.canParse(next, location.origin) ? new URL(next, location.origin) : null;
  return url?.origin === location.origin && url.pathname !== "/signin" ? url.href : "/";
}

function report(error: unknown): void {
  if (!(error instanceof ApiError)) throw error;
  find(".problem").textContent = error.message;
  find("main").hidden = false;
}

async function signIn(body: { link: string } | { password: string }): Promise<void> {
  await client.POST("/api/sign-in", { body });
}

function showLocked(): void {
  forgetDrafts();
  find("h1").textContent = t("Kith is locked");
  find(".orb").dataset.mood = "locked";
  find("#locked").textContent = t(
    "The emergency lock stopped everything and signed every browser out. Signing in lifts it.",
  );
  find("#locked").hidden = false;
}

async function start(): Promise<void> {
  const link = new URLSearchParams(location.hash.slice(1)).get("link");
  history.replaceState(null, "", location.pathname + location.search);
  if (link) await signIn({ link }).catch(report);

  const { data } = await client.GET("/api/sign-in");
  if (data?.locked) showLocked();
  else if (data?.signed_in) return location.replace(destination());

  find("#advice").textContent = data?.has_password
    ? t("Forgotten it? Run this in a terminal on Kith's computer for a link that signs you in.")
    : t("Run this in a terminal on Kith's computer. It opens a link that signs you in.");
  find("form").hidden = !data?.has_password;
  find("main").hidden = false;
  find("#password").focus();
}

for (const element of document.querySelectorAll("[data-text]")) {
  element.textContent = t(element.textContent);
}

find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const password = find<HTMLInputElement>("#password");
  find(".problem").textContent = "";
  password.select();
  signIn({ password: password.value }).then(() => location.replace(destination()), report);
});

// A link pasted into a tab that already shows this page does not load it again.
addEventListener("hashchange", () => start().catch(report));
start().catch(report);
