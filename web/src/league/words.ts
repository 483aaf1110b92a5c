import { pointsTold } from "../game/words";

/** A day such as "2027-01-04" is the same day in every zone. */
export function dayTold(date: string, dateStyle: "full" | "medium" = "medium"): string {
  const locale = navigator.language.startsWith("en") ? undefined : "en-GB";
  return new Date(date).toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });
}

export function ratingTold(rating: number): string {
  return pointsTold(rating.toFixed(2));
}
