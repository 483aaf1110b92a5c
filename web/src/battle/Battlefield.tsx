import type { ComponentChildren } from "preact";
import type { BoardView, Entry, PromptView } from "#pb/views";
import { useSession } from "../game/session";
import { HexBattlefield } from "../hex/HexBattlefield";
import { ThrustBattlefield } from "../thrust/ThrustBattlefield";

export interface BattlefieldProps {
  view: BoardView;
  /** The events that led up to it, oldest first, for trails and fire. */
  recent: readonly Entry[];
  /** The prompt to answer. A replay or a spectator has none. */
  asked?: PromptView;
  /** The seat that is being played, whether or not it is asked anything. */
  playing?: string;
  /** For the panel beside the map: before the orders, and after the ships. */
  above?: ComponentChildren;
  below?: ComponentChildren;
}

/** The map, the orders and the ships, as the game's rule system has them. */
export function Battlefield(props: BattlefieldProps) {
  const isThrust = useSession().state.scenario.system === "thrust";
  return isThrust ? <ThrustBattlefield {...props} /> : <HexBattlefield {...props} />;
}
