import { count, pointsTold } from "../game/words";

export function boxesTold({ shields, internals }: { shields: number; internals: number }): string {
  const parts = [internals && count(internals, "internal"), shields && count(shields, "shield")];
  return parts.filter(Boolean).join(", ");
}

export function rounded(value: number): string {
  return pointsTold(String(Math.round(value * 10) / 10));
}
