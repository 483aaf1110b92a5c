/** Round numbers between two others, in at most so many steps. */
export function ticks(least: number, most: number, steps: number): number[] {
  const rough = (most - least) / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  const last = Math.floor(most / step);
  return Array.from({ length: last - first + 1 }, (_, place) => (first + place) * step);
}

/** Those that lie at least `gap` beyond the last one kept. */
export function spaced<T>(items: readonly T[], place: (item: T) => number, gap: number): T[] {
  let last = Number.NEGATIVE_INFINITY;
  return items.filter((item) => {
    if (place(item) - last < gap) return false;
    last = place(item);
    return true;
  });
}

/** Rising places, moved so that none is within `gap` of another, or beyond `limit`. */
export function spread(places: readonly number[], gap: number, limit: number): number[] {
  let last = Number.NEGATIVE_INFINITY;
  return places.map((place, rank) => {
    last = Math.min(Math.max(place, last + gap), limit - (places.length - 1 - rank) * gap);
    return last;
  });
}
