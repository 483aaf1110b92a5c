import type { Box } from "../../battle/Chart";
import type { Livery } from "../../game/players";
import { shortened } from "../../game/words";
import type { Point } from "../geometry";
import { isFaceDown, type Table, type Unit } from "../table";
import { overlap, placeLabels, squareAt } from "./placement";
import type { Wake } from "./wake";

const NAME_FONT = "600 12px system-ui, sans-serif";
const DETAIL_FONT = "11px system-ui, sans-serif";
const LINE = 14;
const MARK = 13;
const LONGEST = 18;
/** With fewer pixels to an MU, a label has only the name. */
const ROOMY = 8;
/** A label that is further from its unit has a line to it. */
const ADJOINING = 20;

interface Caption {
  unit?: Unit;
  at: Point;
  name: string;
  harm: string;
  detail: string;
}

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
  return shortened(text, most);
}

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text: string, font: string): number {
  if (ruler) ruler.font = font;
  return ruler?.measureText(text).width ?? 7 * text.length;
}

function captionOf(unit: Unit, wake: Wake, isRoomy: boolean): Caption {
  const { group, reading } = unit.piece;
  const damage = wake.harm.get(unit.name)?.damage;
  const harm = damage === undefined ? "" : damage ? ` −${damage}` : " unhurt";
  if (isFaceDown(unit)) {
    const detail = isRoomy && reading?.mass ? `mass ${reading.mass}?` : "";
    return { unit, at: unit.at, name: "", harm, detail };
  }
  const name = clipped(unit.name) + (group ? ` ×${group.craft}` : "");
  const state = unit.kind === "ship" && isRoomy ? unit.told.states[0] : "";
  const detail = (group ? group.types.join(" ") : state) ?? "";
  return { unit, at: unit.at, name, harm, detail: clipped(detail, 24) };
}

export function Labels({ table, wake, livery, clear, inSight, pixel, onTap }: LabelsProps) {
  const onScreen = ({ x, y }: Point) => ({
    x: (x - inSight.x) / pixel,
    y: (-y - inSight.y) / pixel,
  });
  const screen = { x: 0, y: 0, width: inSight.width / pixel, height: inSight.height / pixel };
  const captions: Caption[] = [
    ...table.units.map((unit) => captionOf(unit, wake, 1 / pixel >= ROOMY)),
    ...[...wake.wrecks].map(([name, at]) => ({
      at,
      name: clipped(name),
      harm: " destroyed",
      detail: "",
    })),
  ];
  const seen = captions
    .map((each) => ({ ...each, at: onScreen(each.at) }))
    .filter(({ at }) => overlap(squareAt(at, 1), screen));
  const wanted = seen.map((caption) => {
    const { unit, name, harm, detail } = caption;
    const first = (unit?.player ? MARK : 0) + widthOf(name + harm, NAME_FONT);
    const width = Math.max(first, widthOf(detail, DETAIL_FONT)) + 6;
    return { ...caption, width, height: LINE * [name + harm, detail].filter(Boolean).length };
  });
  const taken = [
    ...seen.map(({ at }) => squareAt(at)),
    ...clear.map((point) => squareAt(onScreen(point), 5)),
    ...furniture(screen),
  ];
  return (
    <g transform={`translate(${inSight.x} ${inSight.y}) scale(${pixel})`}>
      {placeLabels(
        wanted.filter((each) => each.height),
        taken,
        screen,
      ).map(([caption, box]) => (
        <Label
          key={caption.unit?.name ?? `\n${caption.name}`}
          {...{ caption, box, livery, onTap }}
        />
      ))}
    </g>
  );
}

/** The corners that have the names of the edges. */
function furniture({ height }: Box): Box[] {
  return [
    { x: 0, y: 0, width: 110, height: 24 },
    { x: 0, y: height - 24, width: 110, height: 24 },
  ];
}

function Label(props: Pick<LabelsProps, "livery" | "onTap"> & { caption: Caption; box: Box }) {
  const { box } = props;
  const { unit, at, name, harm, detail } = props.caption;
  const x = Math.max(box.x, Math.min(at.x, box.x + box.width));
  const y = Math.max(box.y, Math.min(at.y, box.y + box.height));
  const livery = unit?.player ? props.livery(unit.player) : undefined;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the list of ships has a button for each.
    <g
      class="ft-label"
      onClick={(event) => {
        if (!unit) return;
        event.stopPropagation();
        props.onTap(unit);
      }}
    >
      {Math.hypot(x - at.x, y - at.y) > ADJOINING && (
        <path class="ft-leader" d={`M${at.x} ${at.y}L${x} ${y}`} />
      )}
      <g transform={`translate(${box.x} ${box.y})`}>
        <rect width={box.width} height={box.height} rx="3" />
        {livery && (
          <path d={livery.shape} fill={livery.colour} transform="translate(8 7) scale(4.5)" />
        )}
        <text x={livery ? 3 + MARK : 3} y="11">
          {name}
          <tspan class="ft-harm">{harm}</tspan>
        </text>
        <text class="ft-detail" x="3" y={box.height - 3}>
          {detail}
        </text>
      </g>
    </g>
  );
}
