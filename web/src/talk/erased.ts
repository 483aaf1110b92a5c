import { create } from "@bufbuild/protobuf";
import { EventSchema } from "#pb/events";
import type { Entry } from "#pb/views";

/** The entries among these that erase a message, by the number of its event. */
export function erasuresIn(entries: readonly Entry[]): Map<number, Entry> {
  return new Map(
    entries.flatMap((entry) => {
      const kind = entry.event?.kind;
      return kind?.case === "talkErased" ? [[kind.value.event, entry] as const] : [];
    }),
  );
}

/** The same entries, without the words that any of them erases, or those of the `others` events. */
export function withoutErased(entries: readonly Entry[], others: readonly number[]): Entry[] {
  const erasures = erasuresIn(entries);
  const event = create(EventSchema, { kind: { case: "talked", value: {} } });
  return entries.map((entry) =>
    erasures.has(entry.number) || others.includes(entry.number)
      ? { ...entry, event, secrets: [], text: "A message, since erased." }
      : entry,
  );
}
