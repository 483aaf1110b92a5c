/** An activity that is on offer, as something to tick, with whatever more it can be told. */

import type { ComponentChildren } from "preact";
import type { Activity } from "#pb/hex_orders";
import { replaced } from "../../../lists";
import { bodyOf, type Desk, write } from "../desk";

export interface Deed {
  unit: string;
  /** Empty if it is aimed at nothing. */
  target: string;
  label: string;
  hint?: string;
  /** The fold that it is kept in, if it is nearly always open and seldom wanted. */
  fold?: string;
  isOn: boolean;
  set(isOn: boolean): void;
  details?: ComponentChildren;
}

type Lists = Omit<Activity, "$typeName" | "$unknown">;
type Item<List extends keyof Lists> = Lists[List][number];

interface Offer<T> extends Pick<Deed, "unit" | "label" | "hint" | "fold"> {
  target?: string;
  item: T;
  /** Whether an item of the order is this deed. */
  is(each: T): boolean;
  /** Whether it cannot stand beside this deed. */
  clashes?(each: T): boolean;
  details?(item: T, change: (parts: Partial<T>) => void): ComponentChildren;
}

export function deed<List extends keyof Lists>(
  desk: Desk,
  list: List,
  offer: Offer<Item<List>>,
): Deed {
  const itemsOf = (activity: Activity) => activity[list] as Item<List>[];
  const given = itemsOf(bodyOf(desk.draft.order, "activity")).find(offer.is);
  const put = (item?: Item<List>) =>
    write(desk, "activity", (activity) => {
      const gives = (each: Item<List>) => offer.is(each) || !!offer.clashes?.(each);
      Object.assign(activity, { [list]: replaced(itemsOf(activity), gives, item) });
    });
  return {
    ...offer,
    target: offer.target ?? "",
    isOn: given !== undefined,
    set: (isOn) => put(isOn ? offer.item : undefined),
    details: given && offer.details?.(given, (parts) => put(Object.assign({}, given, parts))),
  };
}

export function same<T>(item: T, ...keys: (keyof T)[]) {
  return (other: T) => keys.every((key) => item[key] === other[key]);
}
