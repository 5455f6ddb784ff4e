// Bundles the page into dist/, which is committed so that `cargo install` needs only Rust.
// With --check it writes nothing, and fails if dist/ is not what the sources make.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const notice = "Generated from src/web/page by `npm run build`. Do not edit.";
const licences = ["preact", "@preact/signals", "@preact/signals-core"].map(
  (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim()}`,
);

const { outputFiles } = await build({
  entryPoints: [
    { in: "main.tsx", out: "page" },
    { in: "styles/index.css", out: "page" },
  ],
  outdir: "dist",
  bundle: true,
  minify: true,
  lineLimit: 400,
  charset: "utf8",
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  // Each host has a link.js of its own.
  external: ["./link.js"],
  banner: { js: `/* ${notice} The licences are at the end. */`, css: `/* ${notice} */` },
  footer: { js: `/*\n${licences.join("\n\n")}\n*/` },
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    mkdirSync("dist", { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date; run: npm run build --prefix src/web/page`);
    process.exitCode = 1;
  }
}
