// Any request may need the PIN. It waits here while the person is asked, and is then sent again.
import type { Middleware } from "openapi-fetch";
import { createStore } from "@/ui/store";
import { ApiError, errorIn, unreachable } from "./client";

export interface PinQuestion {
  id: string;
  /** Rejects, and leaves the question open, if the PIN is not taken. */
  answer(pin: string): Promise<void>;
  cancel(): void;
}

/** Oldest first. */
export const pinQuestions = createStore<PinQuestion[]>([]);

// Sending a request uses up its body.
const spares = new WeakMap<Request, Request>();

export const askingForPin: Middleware = {
  onRequest({ request }) {
    spares.set(request, request.clone());
  },
  async onResponse({ id, request, response }) {
    const spare = spares.get(request);
    if (spare && (await errorIn(response))?.code === "pin_needed") return ask(id, spare);
  },
};

function ask(id: string, request: Request): Promise<Response> {
  return new Promise<Response>((resolve, reject) => {
    async function answer(pin: string) {
      const again = request.clone();
      again.headers.set("X-Kith-Pin", pin);
      const response = await fetch(again).catch(() => Promise.reject(unreachable()));
      const error = await errorIn(response);
      if (error?.code === "wrong_pin" || error?.code === "locked_out") throw error;
      resolve(response);
    }
    // With no message, nothing shows it as a failure.
    const cancel = () => reject(new ApiError(403, "cancelled", ""));
    pinQuestions.set([...pinQuestions.get(), { id, answer, cancel }]);
  }).finally(() => pinQuestions.set(pinQuestions.get().filter((question) => question.id !== id)));
}
