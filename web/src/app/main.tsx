// Starts the app.
import "@/ui/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queries } from "./api";
import { Features } from "./feature";
import { FEATURES } from "./features";
import { Shell } from "./Shell";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <Features value={FEATURES}>
        <Shell />
      </Features>
    </QueryClientProvider>
  </StrictMode>,
);
