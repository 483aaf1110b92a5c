import "./roster.css";
import { Mark, useLiveries } from "../game/players";
import { count } from "../game/words";
import { Empty } from "../ui/notices";
import { Tags } from "./HexSheet";
import { contentsOf, helmTold, notesOf } from "./notes";
import { type Scene, shieldsOf, type Unit } from "./scene";
import { phrases, tickTold } from "./words";

interface RosterProps {
  scene: Scene;
  /** Whose ships come first. */
  seat?: string;
  onPick: (name: string) => void;
}

/** Everything on the map, as a list. */
export function Roster({ scene, seat: player, onPick }: RosterProps) {
  const liveryOf = useLiveries();
  const row = (name: string, seat: string, title: string, about: string, tags: string[] = []) => (
    <li key={name}>
      <button type="button" class="quiet" onClick={() => onPick(name)}>
        <Mark livery={liveryOf(seat)} />
        <span>
          <span>
            <b>
              <bdi>{title}</bdi>
            </b>{" "}
            <small>
              <bdi>{seat}</bdi>
            </small>
          </span>{" "}
          <small>{about}</small> <Tags tags={tags} />
        </span>
        <ShieldBars unit={scene.units.get(name)} />
      </button>
    </li>
  );
  const unitRow = (unit: Unit) => {
    const { name, seat, helm, kind } = unit;
    if (kind === "shop")
      return row(name, "", name, `Chop Shop in ${helm.hex}`, notesOf(unit, scene));
    const within = kind === "ship" ? contentsOf(helm.hex, scene).map((each) => `in ${each}`) : [];
    return row(name, seat, name, helmTold(helm), [...notesOf(unit, scene), ...within]);
  };
  const isMine = (unit: Unit) => unit.seat === player;
  const ships = [...scene.ships].sort((a, b) => +isMine(b) - +isMine(a));
  const units = [...scene.units.values()];
  const shops = units.filter((unit) => unit.kind === "shop");
  const small = units.filter((unit) => unit.kind !== "shop" && unit.kind !== "ship");
  const berths = scene.berths.map(({ name, berth }) =>
    row(
      name,
      berth?.seat ?? "",
      berth?.design?.name ?? "Next ship",
      `Comes in at ${berth?.hex || berth?.shop || "a random shop"}`,
    ),
  );
  return (
    <section class="card hex-roster" aria-label="Ships">
      <h2>Ships</h2>
      {!ships.length && !berths.length && <Empty>No ship is on the map.</Empty>}
      <ul>
        {ships.map(unitRow)}
        {berths}
      </ul>
      {[
        { title: `${small.length} in flight`, rows: small },
        { title: count(shops.length, "Chop Shop"), rows: shops },
      ].map(
        ({ title, rows }) =>
          rows.length > 0 && (
            <details key={rows === small}>
              <summary>{title}</summary>
              <ul>{rows.map(unitRow)}</ul>
            </details>
          ),
      )}
      {scene.webs.map(({ name, web }) => {
        const times = [web?.solidAt, web?.goneAt].map((x) => tickTold(x ?? 0, scene.turnLength));
        return (
          <small key={name}>
            {phrases(
              `${web?.ship}'s web in ${web?.hexes.join(" ")}`,
              `strength ${web?.strength}`,
              `solid from ${times.join(" to ")}`,
            ).join(" · ")}
          </small>
        );
      })}
    </section>
  );
}

function ShieldBars({ unit }: { unit?: Unit }) {
  if (unit?.kind !== "ship" || !unit.design) return null;
  const shields = shieldsOf(unit.design, unit.piece);
  return (
    <span class="hex-bars" role="img" aria-label={`Shields ${shields.map((x) => x.up).join(", ")}`}>
      {shields.map(({ number, up, boxes }) => (
        <span key={number}>
          <i style={{ height: `${(100 * up) / (boxes || 1)}%` }} />
        </span>
      ))}
    </span>
  );
}
