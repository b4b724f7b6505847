// The typed HTTP client. Every failure becomes an ApiError whose message is fit to show.
import createClient from "openapi-fetch";
import { t } from "@/ui/text";
import type { paths } from "./schema";

export class ApiError extends Error {
  /** 0 when no answer came. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** An operation as callers meet it: with ApiError in place of each error body. */
type Throwing<Operation> = Operation extends { responses: infer All }
  ? Omit<Operation, "responses"> & {
      responses: Pick<All, keyof All & (200 | 201 | 202 | 204)> & {
        default: { content: { "application/json": ApiError } };
      };
    }
  : Operation;

type Paths = {
  [Path in keyof paths]: { [Method in keyof paths[Path]]: Throwing<paths[Path][Method]> };
};

export const client = createClient<Paths>();

client.use({
  async onResponse({ response }) {
    if (response.ok) return;
    if (response.status === 401 && !location.pathname.startsWith("/signin")) {
      const next = location.pathname + location.search;
      location.assign(`/signin?${new URLSearchParams({ next })}`);
    }
    const { status } = response;
    const body = await response.json().catch(() => null); // a proxy may answer in HTML
    const unexplained = t("Kith answered with error {{status}}. Try again.", { status });
    throw new ApiError(status, body?.error?.message ?? unexplained);
  },
  onError({ request }) {
    if (request.signal.aborted) return;
    return new ApiError(0, t("Kith can't be reached. Check that it is running, then try again."));
  },
});
