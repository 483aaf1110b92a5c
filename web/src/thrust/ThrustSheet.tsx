import "./sheet.css";
import { create, toJsonString } from "@bufbuild/protobuf";
import type { Piece } from "#pb/board";
import type { ThrustLayout } from "#pb/thrust_briefs";
import { type ThrustDesign, ThrustDesignSchema } from "#pb/thrust_design";
import { type Condition, ConditionSchema } from "#pb/thrust_pieces";
import { league } from "../api/clients";
import { useQuery } from "../api/hooks";
import { count } from "../game/words";
import { Loading, Refused } from "../ui/notices";
import { SheetSystems } from "./SheetSystems";

/** A ship's sheet, with the piece's damage crossed out. It needs no game. */
export function ThrustSheet({ design, piece }: { design: ThrustDesign; piece?: Piece }) {
  const { value, refusal, isCurrent } = useQuery(
    design.mass ? (options) => league.layOutSheet({ design }, options) : undefined,
    [toJsonString(ThrustDesignSchema, design)],
  );
  if (!design.mass) {
    return <p>Its sheet is secret. It is worth {count(design.points, "point")}.</p>;
  }
  if (!isCurrent) return <Loading />;
  if (!value?.design || !value.layout) return <Refused refusal={refusal} />;
  const marks = piece?.condition ?? create(ConditionSchema, { lost: value.design.damaged });
  const parts = { design: value.design, layout: value.layout, marks };
  return (
    <div class="ft-sheet stack">
      <Heading {...parts} />
      <Hull {...parts} />
      <SheetSystems {...parts} />
      {design.note && <small>{design.note}</small>}
      {design.standIn && <small>A stand-in: the design is Starledger's own.</small>}
    </div>
  );
}

export interface SheetParts {
  design: ThrustDesign;
  layout: ThrustLayout;
  marks: Condition;
}

function Heading({ design, layout, marks }: SheetParts) {
  const left = (now: number, whole: number) => (now < whole ? `${now} of ${whole}` : whole);
  const crew = layout.crewMarks;
  const figures: [string, string | number][] = [
    ["Points", design.points],
    ["Mass", design.mass],
    ["Thrust", design.thrust],
    ["Hull", left(Math.max(design.hull - marks.hull, 0), design.hull)],
    ["Crew", left(crew.filter((box) => box > marks.hull).length, crew.length)],
  ];
  const traits = [
    design.type,
    design.merchant && "merchant",
    design.marines && count(design.marines, "marine"),
    design.damageControl &&
      count(design.damageControl, "extra repair party", "extra repair parties"),
    design.advancedDrive && "advanced drive",
    design.turnedArcs && "arcs turned a point clockwise",
  ];
  return (
    <>
      <p>
        <strong>
          <bdi>{design.name}</bdi>
        </strong>{" "}
        <span class="muted">{traits.filter(Boolean).join(" · ")}</span>
      </p>
      <dl class="ft-figures">
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function Hull({ design, layout, marks }: SheetParts) {
  let before = 0;
  return (
    <div class="ft-hull">
      {[...design.armourLayers.entries()].reverse().map(([layer, boxes]) => (
        <Boxes
          key={layer}
          name={`Layer ${layer + 1}`}
          boxes={boxes}
          lost={marks.armourLayers[layer] ?? 0}
          crew={[]}
          ending={layer ? "" : "innermost"}
          round
        />
      ))}
      {design.armour > 0 && !design.armourLayers.length && (
        <Boxes name="Armour" boxes={design.armour} lost={marks.armour} crew={[]} round />
      )}
      {layout.rows.map(({ boxes, failsOn }, row) => {
        const first = before;
        before += boxes;
        return (
          <Boxes
            key={first}
            name={`Row ${row + 1}`}
            boxes={boxes}
            lost={marks.hull - first}
            crew={layout.crewMarks.map((box) => box - first)}
            ending={failsOn ? `check ${failsOn}${row ? "+" : ""}` : "destroyed"}
          />
        );
      })}
      <small>★ is a crew factor, lost with its box.</small>
    </div>
  );
}

interface BoxesProps {
  name: string;
  boxes: number;
  lost: number;
  /** Which boxes have a crew mark, from 1. */
  crew: number[];
  ending?: string;
  round?: boolean;
}

function Boxes({ name, boxes, lost, crew, ending, round }: BoxesProps) {
  const numbers = Array.from({ length: boxes }, (_, place) => place + 1);
  const left = numbers.filter((box) => box > lost).length;
  return (
    <div class="ft-hull-row">
      <small>{name}</small>
      <span role="img" aria-label={`${name}: ${left} of ${boxes} left`}>
        {numbers.map((box) => (
          <i key={box} class="ft-box" data-round={round} data-lost={box <= lost}>
            {crew.includes(box) && "★"}
          </i>
        ))}
      </span>
      <small>{ending}</small>
    </div>
  );
}
