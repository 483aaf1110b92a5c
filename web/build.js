// Writes the client into the Python package or, with --check, fails if that is out of date.
// It fails, too, if the client needs newer browsers than are promised.

import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { tooNewInScripts } from "./browsers/scripts.js";
import { tooNewInStyles } from "./browsers/styles.js";
import { TARGETS } from "./browsers/support.js";

const STATIC = "../services/starledger/web/static";

const { outputFiles, metafile } = await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: STATIC,
  bundle: true,
  minify: true,
  format: "esm",
  target: TARGETS,
  logOverride: { "unsupported-regexp": "error", "unsupported-css-nesting": "error" },
  legalComments: "none",
  metafile: true,
  write: false,
});

const styles = outputFiles.find((file) => file.path.endsWith(".css")).text;
const tooNew = [...tooNewInStyles(styles), ...tooNewInScripts("tsconfig.json")];
for (const { where, feature, browsers } of tooNew) {
  console.error(`${where}: ${feature} is not in ${browsers.join(", ")}.`);
}
if (tooNew.length) process.exit(1);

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
