// What the oldest browsers that docs/browser.md promises can do, by MDN's compatibility data.

import { createRequire } from "node:module";

const OLDEST = { chrome: 110, firefox: 121, safari: 16, safari_ios: 16 };

/** For esbuild, which rewrites newer syntax and adds prefixes, but lets all else through. */
export const TARGETS = Object.entries(OLDEST).map(
  ([browser, version]) => `${browser.replace("safari_", "")}${version}`,
);

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * The browsers that lack a feature such as "css.types.color.color-mix". None lacks one that the
 * data does not list. `hasPrefixed` says whether it is also used with some prefix.
 */
export function lacking(feature, hasPrefixed = () => false) {
  const support = feature.split(".").reduce((within, name) => within?.[name], data)
    ?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST)
    .filter(([browser, version]) => {
      const hasCome = (since) => Number.parseFloat(`${since}`.replace("≤", "")) <= version;
      const works = (way) =>
        hasCome(way.version_added) &&
        !(hasCome(way.version_removed) || way.flags || way.alternative_name) &&
        (!way.prefix || hasPrefixed(way.prefix));
      return ![support[browser]].flat().some(works);
    })
    .map(([browser, version]) => `${browser} ${version}`);
}

/** The names under a feature such as "css.types". */
export function namesUnder(feature) {
  const found = feature.split(".").reduce((within, name) => within[name], data);
  return Object.keys(found).filter((name) => name !== "__compat");
}
