// Finds what a built style sheet needs and the oldest browsers lack.

import { generate, parse, walk } from "css-tree";
import { lacking, namesUnder } from "./support.js";

/** A browser that ignores one of these shows a page that works as well. */
const OPTIONAL = /^css\.(properties\.(cursor|resize|font-family)\b|selectors\.-webkit-)/;

const FUNCTIONS = ["css.types", ...namesUnder("css.types").map((name) => `css.types.${name}`)];
const UNITS = [
  [/^[dls]v/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
];

function featuresOf(node, property) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      if (node.name === "from") return ["css.types.color.rgb.relative_syntax"];
      return [`css.properties.${property}.${node.name}`];
    case "Function":
      return [...FUNCTIONS, `css.properties.${property}`].map((kind) => `${kind}.${node.name}`);
    case "Dimension":
      return [`css.types.length.${UNITS.find(([form]) => form.test(node.unit))?.[1] ?? node.unit}`];
    default:
      return [];
  }
}

export function tooNewInStyles(css) {
  const found = [];
  walk(parse(css, { parseCustomProperty: true }), function (node) {
    const { rule, block, declaration } = this;
    const property = node.property ?? declaration?.property;
    const hasPrefixed = (prefix) =>
      block?.children.some((each) => each.property === prefix + property);
    for (const feature of featuresOf(node, property)) {
      const browsers = OPTIONAL.test(feature) ? [] : lacking(feature, hasPrefixed);
      if (browsers.length)
        found.push({ where: generate(rule?.prelude ?? node), feature, browsers });
    }
  });
  return found;
}
