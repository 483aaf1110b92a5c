/** Any command in words, field by field. It needs no server, which may no longer show the game. */

import type { DescField } from "@bufbuild/protobuf";
import {
  isReflectList,
  isReflectMap,
  isReflectMessage,
  type ReflectMessage,
  reflect,
} from "@bufbuild/protobuf/reflect";
import type { GameTime } from "#pb/clock";
import { type Command, CommandSchema } from "#pb/commands";
import { capital, clockTold } from "../game/words";
import { entry } from "../lists";

const NOUNS = {
  "Fact.at": "game time",
  "Fact.hit": "volley",
  "Hit.ship": "target",
  "Hit.attackers": "who fired",
  "Launch.bpv": "BPV",
  "Launch.pf": "PF",
  "Command.open_dispute": "dispute",
  "Command.propose": "proposal",
  "Command.file_plan": "plan",
  "Command.pass_until": "pass",
};

/** Within a line, these need no label. */
const PLAIN_ENOUGH = ["player", "Amendment", "Fact", "GameTime"];

type Line = [label: string, words: string];

function nounOf(field: DescField): string {
  return entry(NOUNS, `${field.parent.name}.${field.name}`) ?? field.name.replaceAll("_", " ");
}

function fieldsOf(message: ReflectMessage): DescField[] {
  // A vote for no proposal is one to reject.
  return message.fields.filter((field) => message.isSet(field) || message.desc.name === "Vote");
}

function told(value: unknown, field: DescField): string {
  if (isReflectList(value)) return [...value].map((each) => told(each, field)).join("; ");
  if (isReflectMap(value))
    return [...value].map(([key, each]) => `${key}: ${told(each, field)}`).join("; ");
  if (isReflectMessage(value)) {
    if (value.desc.name === "GameTime") return clockTold(value.message as GameTime);
    const parts = fieldsOf(value).map((each) => {
      const words = told(value.get(each), each);
      if (PLAIN_ENOUGH.includes(each.message?.name ?? each.name)) return words;
      return each.message ? `${nounOf(each)} (${words})` : `${nounOf(each)} ${words}`;
    });
    return parts.join(", ");
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (field.name === "proposal" && !value) return "none: reject the dispute";
  const choice = field.enum?.value[Number(value)]?.localName;
  return choice?.toLowerCase().replaceAll("_", " ") ?? String(value);
}

/** It is called after the innermost choice that it makes, such as a report's volley. */
export function particularsOf(command: Command): { title: string; lines: Line[] } {
  const found = { title: "", lines: [] as Line[] };
  function read(message: ReflectMessage): void {
    for (const field of fieldsOf(message)) {
      const value = message.get(field);
      if (field.oneof && isReflectMessage(value)) {
        found.title = capital(nounOf(field));
        read(value);
      } else if (message.desc.name === "CustomHappening" && field.name === "name") {
        found.title = capital(String(value).replaceAll("_", " "));
      } else if (message.desc.name === "CustomHappening" && isReflectMap(value)) {
        for (const [name, each] of value) found.lines.push([capital(String(name)), String(each)]);
      } else found.lines.push([capital(nounOf(field)), told(value, field)]);
    }
  }
  read(reflect(CommandSchema, command));
  return found;
}
