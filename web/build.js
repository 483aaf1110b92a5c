// Writes the client and the verifier into the Python package or, with --check, fails if stale.
// It fails, too, if the client needs newer browsers than are promised.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { tooNewInScripts } from "./browsers/scripts.js";
import { tooNewInStyles } from "./browsers/styles.js";
import { TARGETS } from "./browsers/support.js";

const STATIC = "../services/starledger/web/static";

async function bundled(name, entry, options) {
  const { outputFiles, metafile } = await build({
    entryPoints: { [name]: entry },
    outdir: STATIC,
    bundle: true,
    minify: true,
    target: TARGETS,
    logOverride: { "unsupported-regexp": "error", "unsupported-css-nesting": "error" },
    legalComments: "none",
    metafile: true,
    write: false,
    ...options,
  });
  const text = (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text;
  return { script: text(".js"), styles: text(".css"), inputs: Object.keys(metafile.inputs) };
}

const app = await bundled("app", "src/main.tsx", { format: "esm" });
const worker = await bundled("check", "src/verifier/worker.ts");
const page = await bundled("verifier", "src/verifier/page.tsx", {
  define: { WORKER: JSON.stringify(worker.script) },
});

const tooNew = [...tooNewInStyles(app.styles + page.styles), ...tooNewInScripts("tsconfig.json")];
for (const { where, feature, browsers } of tooNew) {
  console.error(`${where}: ${feature} is not in ${browsers.join(", ")}.`);
}
if (tooNew.length) process.exit(1);

function licences(what, ...bundles) {
  const folders = bundles
    .flatMap((each) => each.inputs)
    .flatMap((path) => path.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
    const file = join(folder, "LICENSE");
    return `${name} ${version}: ${license}\n\n${existsSync(file) ? readFileSync(file) : ""}`.trim();
  });
  return `${what} includes these libraries.\n\n${notices.join("\n\n")}\n`;
}

/** One file that opens from disk. Its policy lets it run only itself, and reach nothing. */
function verifier() {
  const allowed = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy =
    `default-src 'none'; script-src ${allowed(page.script)}; style-src ${allowed(page.styles)}; ` +
    "worker-src blob:; base-uri 'none'; form-action 'none'";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Check a Starledger game</title>
<style>${page.styles}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script>${page.script}</script>
<!-- ${licences("This page", page, worker)}-->
`;
}

const written = {
  "app.js": app.script,
  "app.css": app.styles,
  "check.js": worker.script,
  "verifier.html": verifier(),
  "licences.txt": licences("The web client", app, worker),
};
const wanted = new Map([
  ...readdirSync("public").map((name) => [name, readFileSync(join("public", name))]),
  ...Object.entries(written).map(([name, text]) => [name, Buffer.from(text)]),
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
