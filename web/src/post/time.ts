import { useEffect, useState } from "preact/hooks";
import { count } from "../game/words";

const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const UNITS = [
  { seconds: DAY, noun: "day" },
  { seconds: HOUR, noun: "hour" },
  { seconds: MINUTE, noun: "minute" },
  { seconds: 1, noun: "second" },
];

/** In its largest unit and the next, rounded down. */
export function durationTold(seconds: number): string {
  const first = UNITS.findIndex((unit) => seconds >= unit.seconds);
  const parts = UNITS.slice(first, first + 2).flatMap((unit, place) => {
    const rest = place ? seconds % (UNITS[first]?.seconds ?? 1) : seconds;
    return rest >= unit.seconds ? count(Math.floor(rest / unit.seconds), unit.noun) : [];
  });
  return parts.join(" ") || "no time";
}

/** In the reader's time zone. */
export function momentTold(date: Date): string {
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ weekday: "short", day: "numeric", month: "short" } as const);
  const locale = navigator.language.startsWith("en") ? undefined : "en-GB";
  return date.toLocaleString(locale, { ...day, hour: "numeric", minute: "2-digit" });
}

/** It counts down, by the second when the end is near. */
export function useSecondsUntil(date: Date): number {
  const [ticks, setTicks] = useState(0);
  const left = Math.ceil((date.getTime() - Date.now()) / 1000);
  useEffect(() => {
    if (left <= 0) return;
    const timer = setTimeout(() => setTicks(ticks + 1), left > HOUR ? 20_000 : 1000);
    return () => clearTimeout(timer);
  }, [ticks, date.getTime()]);
  return left;
}
