import { around, type Box, type Spot } from "../../battle/Chart";
import { shortened } from "../../game/words";
import { type Grid, RADIUS, useGrid } from "../grid";
import { growth, overlap, type Placed, type Pointer, roomFor } from "./layout";

/** A few lines about a hex. */
export interface Note {
  hex: string;
  lines: string[];
}

interface LabelsProps {
  placed: readonly Placed[];
  pointers: readonly Pointer[];
  /** By unit, the damage that it has lately taken. */
  wounds: ReadonlyMap<string, number>;
  note?: Note;
  inSight: Box;
  pixel: number;
}

interface Label {
  key: string;
  at: Spot;
  clear: number;
  lines: string[];
  wound?: number;
  kind?: "minor" | "note";
  isAbove?: boolean;
}

const LONGEST_NAME = 16;
const TEXT_PIXELS = 12;
const LINE_PIXELS = 15;
/** In ems. Few letters of the widest usual font take more. */
const LETTER = 0.7;

/** The most important first, since one that finds no room is left out. */
function labelsOf(
  { placed, pointers, wounds, note, inSight, pixel }: LabelsProps,
  grid: Grid,
): Label[] {
  const reach = RADIUS * growth(pixel);
  const named = ({ unit, at }: Placed): Label => ({
    key: unit.name,
    at,
    clear: unit.kind === "ship" || unit.kind === "shop" ? reach : reach / 2,
    lines: [shortened(unit.name, LONGEST_NAME)],
    wound: wounds.get(unit.name),
    kind: unit.kind === "ship" ? undefined : "minor",
    isAbove: Math.abs(grid.degrees(unit.helm.facing) - 180) < 90,
  });
  const isShip = ({ unit }: Placed) => unit.kind === "ship";
  const labels: Label[] = [
    ...placed.filter(isShip).map(named),
    ...(note
      ? [
          {
            key: "",
            at: grid.centre(note.hex),
            clear: reach,
            lines: note.lines,
            kind: "note",
          } as const,
        ]
      : []),
    ...pointers.map(({ unit, at }) => ({
      key: `to ${unit.name}`,
      at,
      clear: 9 * pixel,
      lines: [shortened(unit.name, LONGEST_NAME)],
      kind: "minor" as const,
    })),
    ...placed
      .filter((each) => !isShip(each) && (pixel < 1 || wounds.has(each.unit.name)))
      .map(named),
  ];
  return labels.filter(({ at }) => overlap(around([at], 0), inSight));
}

/** All the words about units, laid out together so that none is cut off or covers another. */
export function Labels(props: LabelsProps) {
  const grid = useGrid();
  const { placed, pointers, inSight, pixel } = props;
  const taken = [
    ...placed.map(({ unit, at, scale }) =>
      around([at], (unit.kind === "ship" ? 13 : 6) * scale * growth(pixel)),
    ),
    ...pointers.map(({ at }) => around([at], 8 * pixel)),
  ];
  return (
    <g class="hex-names hex-labels" font-size={TEXT_PIXELS * pixel} stroke-width={3 * pixel}>
      {labelsOf(props, grid).map(({ key, at, clear, lines, wound, kind, isAbove = false }) => {
        const harm = wound ? ` −${wound}` : "";
        const letters = Math.max(...lines.map((line) => line.length)) + harm.length;
        const width = letters * LETTER * TEXT_PIXELS * pixel;
        const height = lines.length * LINE_PIXELS * pixel;
        const box = roomFor({ at, clear, width, height, isAbove }, taken, inSight);
        if (!box) return null;
        taken.push(box);
        return lines.map((line, row) => (
          <text
            key={`${key} ${row}`}
            class={kind}
            x={box.x + width / 2}
            y={box.y + (row + 0.5) * LINE_PIXELS * pixel}
          >
            {line}
            {harm && <tspan class="wound">{harm}</tspan>}
          </text>
        ));
      })}
    </g>
  );
}
