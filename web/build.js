// Writes the client into the Python package or, with --check, fails if that is out of date.

import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const STATIC = "../services/starledger/web/static";

const { outputFiles, metafile } = await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: STATIC,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome110", "firefox121", "safari16"],
  legalComments: "none",
  metafile: true,
  write: false,
});

function licences() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
    const file = join(folder, "LICENSE");
    return `${name} ${version}: ${license}\n\n${existsSync(file) ? readFileSync(file) : ""}`.trim();
  });
  return Buffer.from(`app.js includes these libraries.\n\n${notices.join("\n\n")}\n`);
}

const wanted = new Map([
  ...readdirSync("public").map((name) => [name, readFileSync(join("public", name))]),
  ...outputFiles.map((file) => [basename(file.path), Buffer.from(file.contents)]),
  ["licences.txt", licences()],
]);
const found = readdirSync(STATIC);
const extra = found.filter((name) => !wanted.has(name));
const stale = [...wanted].filter(
  ([name, bytes]) => !found.includes(name) || !bytes.equals(readFileSync(join(STATIC, name))),
);

if (!process.argv.includes("--check")) {
  for (const name of extra) rmSync(join(STATIC, name));
  for (const [name, bytes] of stale) {
    // A server that starts meanwhile must not read half a file.
    const draft = join(STATIC, "..", `${name}.${process.pid}`);
    writeFileSync(draft, bytes);
    renameSync(draft, join(STATIC, name));
  }
} else if (extra.length || stale.length) {
  console.error("The built web client is out of date: run `make web`.");
  process.exit(1);
}
