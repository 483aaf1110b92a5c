import { type Grant, Role } from "#pb/access";
import type { Seat } from "#pb/seats";
import type { State } from "../game/session";

const STARS = ["Vega", "Rigel", "Altair", "Deneb", "Mira", "Castor", "Sirius", "Spica"];

export function freeBotName(taken: readonly string[]): string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  for (let place = 0; ; place++) {
    const name = `Bot ${STARS[place] ?? place + 1}`;
    if (!used.has(name.toLowerCase())) return name;
  }
}

export function holderOf({ access }: State, seat: string): Grant | undefined {
  return access.grants.find((grant) => grant.role === Role.SEAT && grant.name === seat);
}

/** Before the start, a seat with neither a player nor a fleet is as good as gone. */
export function seatsTaken(state: State): Seat[] {
  const { seats = [], musters = [] } = state.board ?? {};
  return seats.filter(
    ({ name }) => holderOf(state, name) || musters.some((each) => each.player === name),
  );
}
