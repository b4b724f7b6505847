// The typed HTTP client. Every failure becomes an ApiError whose message is fit to show.
import createClient from "openapi-fetch";
import { t } from "@/ui/text";
import { leave } from "./leaving";
import type { paths } from "./schema";

export class ApiError extends Error {
  /** 0 when no answer came. */
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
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
    const error = await errorIn(response);
    if (!error) return;
    if (error.status === 401 || error.code === "locked") leave();
    throw error;
  },
  onError: ({ request }) => (request.signal.aborted ? undefined : unreachable()),
});

export async function errorIn(response: Response): Promise<ApiError | undefined> {
  if (response.ok) return;
  const { status } = response;
  const body = await response
    .clone()
    .json()
    .catch(() => null); // a proxy may answer in HTML
  const unexplained = t("Kith answered with error {{status}}. Try again.", { status });
  return new ApiError(status, body?.error?.code ?? "", body?.error?.message ?? unexplained);
}

export function unreachable(): ApiError {
  const message = t("Kith can't be reached. Check that it is running, then try again.");
  return new ApiError(0, "unreachable", message);
}
