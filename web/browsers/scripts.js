// Finds the built-in objects and methods that the source uses and the oldest browsers lack.

import { relative, resolve } from "node:path";
import { isIdentifier } from "typescript/ast/is";
import { API } from "typescript/sync";
import { lacking } from "./support.js";

function identifiersIn(node, found = []) {
  if (isIdentifier(node)) found.push(node);
  node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

/** TypeScript's own libraries declare `Array.from` on "ArrayConstructor", and so on. */
function featuresOf(symbol) {
  const declared = symbol?.declarations.find(({ path }) => /\/lib\.[^/]*\.d\.ts$/.test(path));
  if (!declared) return [];
  const { parent } = declared.resolve();
  const owner = parent.name?.text ?? parent.parent?.name?.text ?? "";
  const type = owner.replace(/^Readonly|Constructor$|Object$(?<=Iterator.*)/g, "");
  const { name } = symbol;
  const features = type
    ? [`${type}.${name}`, `${type}.${name}_static`, `Intl.${type}.${name}`]
    : [name, `Window.${name}`, `Intl.${name}`];
  return features.flatMap((each) => [`api.${each}`, `javascript.builtins.${each}`]);
}

export function tooNewInScripts(tsconfig) {
  const api = new API();
  try {
    const path = resolve(tsconfig);
    const project = api.createSnapshot({ openProjects: [path] }).getConfiguredProject(path);
    const own = project.program.getSourceFileNames().filter((name) => !/node_modules/.test(name));
    return own.flatMap((name) => {
      const identifiers = identifiersIn(project.program.getSourceFile(name));
      return [...new Set(project.checker.getSymbolAtLocation(identifiers))]
        .flatMap(featuresOf)
        .map((feature) => ({ where: relative(".", name), feature, browsers: lacking(feature) }))
        .filter(({ browsers }) => browsers.length);
    });
  } finally {
    api.close();
  }
}
