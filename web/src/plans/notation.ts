/** The lines that the controls write. Whether one is any good is for the server to say. */

export type Verb = "pursue" | "flee" | "head" | "turn" | "fire" | "launch" | "defend" | "break";
export type Timing = "closing" | "always" | "impulse" | "first";

/** What has been chosen. Each verb uses a few of these. */
export interface Wish {
  verb: Verb;
  /** An enemy. Empty: the nearest. */
  target: string;
  /** A hex or a shop. */
  place: string;
  /** The words for the weapons, the way to steer or the kind of break. */
  how: string;
  timing: Timing;
  impulse: number;
  range: number;
}

const PLAIN = /^(?!(now|always|range|impulse)$)([a-z][a-z0-9-]*|\d{4})$/i;

export function quoted(name: string): string {
  return `"${name.replace(/["“”]/g, '""')}"`;
}

export function spelled(name: string): string {
  return PLAIN.test(name) ? name : quoted(name);
}

/** Breaks whose words end in a number have a `#` for it. */
export function lineFor(wish: Wish, { isFromNow }: { isFromNow: boolean }): string {
  const { verb, how, timing, impulse, range } = wish;
  const target = wish.target && spelled(wish.target);
  const from = !isFromNow && `from ${impulse}:`;
  const isRanged = timing === "closing" || timing === "always";
  const shot = [
    timing === "impulse" && `${impulse}:`,
    timing === "always" && "always",
    `${verb} ${how}`,
    target && `at ${target}`,
    isRanged && `within ${range}`,
  ];
  const parts = {
    pursue: [from, "pursue", target, range > 0 && `at ${range}`],
    flee: [from, "flee", target],
    head: [from, "head for", wish.place && spelled(wish.place)],
    turn: [`${impulse}:`, how],
    fire: shot,
    launch: shot,
    defend: ["defend", how && `with ${how}`, `within ${range}`],
    break: ["break", how.replace("#", String(how === "at #" ? impulse : range))],
  };
  return parts[verb].filter(Boolean).join(" ");
}

/** Such a course never ends, so a later one must say when it takes over. */
export function hasEndlessCourse(text: string): boolean {
  return /\b(pursue|flee|from \d+:? head)\b/i.test(text);
}

export function withLine(text: string, line: string): string {
  return text.trim() ? `${text.trimEnd()}\n${line}` : line;
}
