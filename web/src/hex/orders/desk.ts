/** What every hex prompt has to work with, and what each must provide. */

import { create } from "@bufbuild/protobuf";
import type { ComponentChildren, FunctionComponent } from "preact";
import type { HexOptions } from "#pb/hex_options";
import type { Shot } from "#pb/hex_orders";
import { type Order, OrderSchema } from "#pb/prompts";
import type { Query } from "../../api/hooks";
import type { Draft } from "../../battle/OrderCard";
import type { Tap } from "../map/HexMap";
import type { Note } from "../map/Labels";
import type { Scene } from "../scene";

export interface Desk {
  scene: Scene;
  draft: Draft;
  options: HexOptions;
  /** The unit whose orders are shown. */
  actor: string;
  actors: string[];
  act(unit: string): void;
  /** What the actor can aim at, and the one of those that is picked. */
  targets: string[];
  target: string;
  aim(target: string): void;
  /** What else could be fired at that target. */
  volley: Query<Shot[]>;
  /** Whether the order that the form opens with has yet to arrive. */
  isLoading: boolean;
  showSheet(name: string): void;
}

export interface Asking {
  title: string;
  /** What the button will do. */
  send(desk: Desk): string;
  /** The units that are dealt with one at a time. */
  actors(options: HexOptions, scene: Scene): string[];
  /** A few words on what a unit has been told so far. */
  told?(desk: Desk, unit: string): string;
  targets?(options: HexOptions, actor: string): string[];
  /** What the whole order comes to. It is above the choice of a unit. */
  Summary?: FunctionComponent<{ desk: Desk }>;
  Panel: FunctionComponent<{ desk: Desk }>;
  /** On the map, under and over the units. */
  under?(desk: Desk, pixel: number): ComponentChildren;
  over?(desk: Desk, pixel: number): ComponentChildren;
  note?(desk: Desk): Note | undefined;
  /** Says whether it had a use for the tap. */
  tap?(desk: Desk, tap: Tap): boolean;
}

type Kinds = { [Kind in Order["kind"] as NonNullable<Kind["case"]>]: NonNullable<Kind["value"]> };

/** The body of an order, which is empty if the order is. */
export function bodyOf<Kind extends keyof Kinds>(
  order: Order | undefined,
  kind: Kind,
): Kinds[Kind] {
  const empty = () => create(OrderSchema, { kind: { case: kind as "fire", value: {} } });
  return (order?.kind.case === kind ? order : empty()).kind.value as Kinds[Kind];
}

export function write<Kind extends keyof Kinds>(
  { draft }: Desk,
  kind: Kind,
  change: (body: Kinds[Kind]) => void,
): void {
  draft.edit((order) => {
    const value = bodyOf(order, kind);
    change(value);
    order.kind = { case: kind, value } as Order["kind"];
  });
}

/** A target is a unit, or a hex of asteroids. */
export function hexOf(target: string, scene: Scene): string {
  return scene.units.get(target)?.helm.hex ?? scene.pieces.get(target)?.berth?.hex ?? target;
}

export function targetTold(target: string, scene: Scene): string {
  return scene.units.has(target) ? target : `asteroids in ${target}`;
}
