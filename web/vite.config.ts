// Two builds: the app, and (with --mode signin) the public page that holds none of it.
import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { blockingScript, precompress } from "./vite.plugins.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig(({ mode }) => {
  const page = mode === "signin" ? "signin" : "app";
  return {
    root: here(`src/${page}`),
    base: page === "signin" ? "/signin/" : "/",
    resolve: { alias: { "@": here("src") } },
    plugins: [react(), blockingScript(here("src/ui/first-paint.js")), precompress()],
    build: {
      outDir: here(`../src/kith/server/static/${page}`),
      emptyOutDir: true,
      assetsInlineLimit: 0, // the content security policy allows no data: fonts
      chunkSizeWarningLimit: 600, // kB before compression; a test holds the size that is sent
      modulePreload: { polyfill: false },
      rolldownOptions: {
        output: {
          // The app's page links to the sign-in build's icon, so that name must be known.
          assetFileNames: ({ names }) =>
            names.includes("favicon.svg") ? "assets/favicon.svg" : "assets/[name]-[hash][extname]",
        },
      },
    },
  };
});
