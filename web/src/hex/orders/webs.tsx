import type { WebCast } from "#pb/hex_orders";
import { distinct, replaced } from "../../lists";
import { Check, Stepper, Text } from "../../ui/controls";
import { DOWN, toward } from "../grid";
import { bodyOf, type Desk } from "./desk";
import { Facing, Highlight, Pairs } from "./parts";
import { writeFire } from "./shots";

function castsOf({ draft }: Desk): WebCast[] {
  return bodyOf(draft.order, "fire").webs;
}

/** The cast that was last touched goes last, and is the one that a tap on the map moves. */
function setCast(desk: Desk, weapon: string, cast?: WebCast): void {
  writeFire(desk, (fire) => {
    const isCaster = (ship: string, name?: string) => ship === desk.actor && name === weapon;
    fire.webs = replaced(fire.webs, (each) => isCaster(each.ship, each.weapon));
    if (!cast) return;
    fire.webs.push(cast);
    fire.shots = replaced(fire.shots, (each) => isCaster(each.ship, each.weapons[0]));
  });
}

export function placeWeb(desk: Desk, hex: string): boolean {
  const cast = castsOf(desk).findLast((each) => each.ship === desk.actor);
  if (cast && hex) setCast(desk, cast.weapon, { ...cast, hex });
  return !!cast;
}

export function Webs({ desk }: { desk: Desk }) {
  return desk.options.webs.map(({ cast: offered, energy, range }) => {
    if (offered?.ship !== desk.actor) return null;
    const { ship, weapon } = offered;
    const cast = castsOf(desk).find((each) => each.ship === ship && each.weapon === weapon);
    const set = (change: Partial<WebCast>) => cast && setCast(desk, weapon, { ...cast, ...change });
    return (
      <div key={weapon}>
        <Check
          label={`Cast web from ${weapon}`}
          hint={`${energy} energy, out to range ${range}`}
          value={!!cast}
          onChange={(isOn) => setCast(desk, weapon, isOn ? offered : undefined)}
        />
        {cast && (
          <Pairs>
            <Text
              label="From hex"
              hint="Or tap the map"
              inputMode="numeric"
              value={cast.hex}
              onChange={(hex) => set({ hex })}
            />
            <Stepper
              label="Length"
              min={1}
              value={cast.length || 1}
              onChange={(length) => set({ length })}
            />
            {cast.length > 1 && (
              <Facing
                label="Toward"
                value={cast.direction}
                onChange={(direction) => set({ direction })}
              />
            )}
          </Pairs>
        )}
      </div>
    );
  });
}

const LONGEST_DRAWN = 12;

export function WebHexes({ desk }: { desk: Desk }) {
  const hexes = castsOf(desk).flatMap(({ hex, direction, length }) =>
    Array.from({ length: Math.min(length || 1, LONGEST_DRAWN) }, (_, step) =>
      desk.scene.grid.hexAt(
        toward(desk.scene.grid.centre(hex), desk.scene.grid.degrees(direction), step * DOWN),
      ),
    ),
  );
  return distinct(hexes).map((hex) => <Highlight key={hex} hex={hex} picked />);
}
