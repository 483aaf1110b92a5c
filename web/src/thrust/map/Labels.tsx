import type { Box } from "../../battle/Chart";
import type { Livery } from "../../game/players";
import type { Point } from "../geometry";
import { isFaceDown, type Table, type Unit } from "../table";
import { statesOf } from "../words";
import { overlap, placeLabels, squareAt } from "./placement";
import type { Wake } from "./wake";

const LETTER = 6.9;
const SMALL_LETTER = 5.9;
const LINE = 14;
const MARK = 13;
const LONGEST = 20;
/** With fewer pixels to an MU, a label has only the name. */
const ROOMY = 8;

interface LabelsProps {
  table: Table;
  wake: Wake;
  livery: (name: string) => Livery;
  /** Places that labels should leave in sight. */
  clear: readonly Point[];
  inSight: Box;
  pixel: number;
  onTap: (unit: Unit) => void;
}

export function clipped(text: string, most = LONGEST): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

function linesOf(unit: Unit, table: Table, isRoomy: boolean): [string, string] {
  const { group, reading, sheet } = unit.piece;
  if (isFaceDown(unit) && !sheet) {
    return ["", reading?.mass ? `${isRoomy ? "mass " : ""}${reading.mass}?` : ""];
  }
  const detail = unit.kind === "ship" && isRoomy ? (statesOf(unit, table)[0] ?? "") : "";
  return [clipped(unit.name) + (group ? ` ×${group.craft}` : ""), clipped(detail, 24)];
}

export function Labels({ table, wake, livery, clear, inSight, pixel, onTap }: LabelsProps) {
  const onScreen = ({ x, y }: Point) => ({
    x: (x - inSight.x) / pixel,
    y: (-y - inSight.y) / pixel,
  });
  const screen = { x: 0, y: 0, width: inSight.width / pixel, height: inSight.height / pixel };
  const seen = table.units.filter((unit) => overlap(squareAt(onScreen(unit.at), 1), screen));
  const wanted = seen.flatMap((unit) => {
    const [name, detail] = linesOf(unit, table, 1 / pixel >= ROOMY);
    const damage = wake.harm.get(unit.name)?.damage;
    const harm = damage === undefined ? "" : damage ? ` −${damage}` : " missed";
    const indent = unit.player ? MARK : 0;
    const width =
      Math.max(indent + (name + harm).length * LETTER, detail.length * SMALL_LETTER) + 6;
    const height = LINE * [name + harm, detail].filter(Boolean).length;
    return height
      ? [{ unit, name, harm, detail, indent, at: onScreen(unit.at), width, height }]
      : [];
  });
  const taken = [
    ...seen.map((unit) => squareAt(onScreen(unit.at))),
    ...clear.map((point) => squareAt(onScreen(point), 4)),
  ];
  return (
    <g transform={`translate(${inSight.x} ${inSight.y}) scale(${pixel})`}>
      {placeLabels(wanted, taken, screen).map(([{ unit, at, name, harm, detail, indent }, box]) => {
        const x = Math.max(box.x, Math.min(at.x, box.x + box.width));
        const y = Math.max(box.y, Math.min(at.y, box.y + box.height));
        const { shape, colour } = livery(unit.player);
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: the list of ships has a button for each.
          <g
            key={unit.name}
            class="ft-label"
            onClick={(event) => {
              event.stopPropagation();
              onTap(unit);
            }}
          >
            {Math.hypot(x - at.x, y - at.y) > 2 * MARK && (
              <path class="ft-leader" d={`M${at.x} ${at.y}L${x} ${y}`} />
            )}
            <g transform={`translate(${box.x} ${box.y})`}>
              <rect width={box.width} height={box.height} rx="3" />
              {unit.player && (
                <path d={shape} fill={colour} transform="translate(8 7) scale(4.5)" />
              )}
              <text x={3 + indent} y="11">
                {name}
                <tspan class="ft-harm">{harm}</tspan>
              </text>
              <text class="ft-detail" x="3" y={box.height - 3}>
                {detail}
              </text>
            </g>
          </g>
        );
      })}
    </g>
  );
}
