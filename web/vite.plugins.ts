// The two build steps that Vite does not have.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Runs a classic script before the first paint. The server's policy forbids inlining it. */
export function blockingScript(path: string): Plugin {
  const source = readFileSync(path);
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 8);
  const fileName = `assets/${basename(path, ".js")}-${hash}.js`;
  let base = "/";
  return {
    name: "blocking-script",
    configResolved(config) {
      base = config.base;
    },
    buildStart() {
      this.emitFile({ type: "asset", fileName, source });
    },
    transformIndexHtml: () => [
      { tag: "script", attrs: { src: base + fileName }, injectTo: "head" },
    ],
  };
}

/** Writes a .gz beside each text file, so that the server never compresses anything. */
export function precompress(): Plugin {
  return {
    name: "precompress",
    writeBundle({ dir = "" }, bundle) {
      for (const name of Object.keys(bundle).filter((file) => /\.(js|css|html|svg)$/.test(file))) {
        const path = join(dir, name);
        writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
      }
    },
  };
}
