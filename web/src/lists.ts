/** Small tools for lists and maps, which know nothing of the game. */

export function least<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  return [...items].sort((a, b) => measure(a) - measure(b))[0];
}

/** With `item` in place of whatever matches, or with neither. */
export function replaced<T>(list: readonly T[], matches: (each: T) => boolean, item?: T): T[] {
  const place = list.findIndex(matches);
  const rest = list.filter((each) => !matches(each));
  if (item !== undefined) rest.splice(place < 0 ? rest.length : place, 0, item);
  return rest;
}

export function withAt<T>(list: readonly T[], place: number, item: T): T[] {
  return list.map((old, each) => (each === place ? item : old));
}

export function withoutAt<T>(list: readonly T[], place: number): T[] {
  return list.filter((_, each) => each !== place);
}

export function distinct(names: readonly (string | undefined)[]): string[] {
  return [...new Set(names)].filter((name): name is string => !!name);
}

export function toggled<T>(list: readonly T[], value: T): T[] {
  return list.includes(value) ? list.filter((each) => each !== value) : [...list, value];
}

/** An entry of one of the API's maps, whose keys can be any text. */
export function entry<T>(map: Record<string, T> | undefined, key: string): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}

export function grouped<T>(items: readonly T[], keyOf: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}
