import "./roster.css";
import { Mark, useLiveries } from "../game/players";
import { capital, count } from "../game/words";
import { Empty } from "../ui/notices";
import { Notes } from "./HexSheet";
import { type Scene, shieldsOf, type Unit } from "./scene";

interface RosterProps {
  scene: Scene;
  /** Whose ships come first. */
  seat?: string;
  onPick: (name: string) => void;
}

/** Everything on the map, as a list. */
export function Roster({ scene, seat: player, onPick }: RosterProps) {
  const liveryOf = useLiveries();
  const row = (name: string, seat: string, title: string, about: string) => (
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
          <small>{about}</small> <Notes brief={scene.units.get(name)?.brief} />
        </span>
        <ShieldBars unit={scene.units.get(name)} />
      </button>
    </li>
  );
  const unitRow = ({ name, seat, kind, brief }: Unit) =>
    row(name, seat, name, `${kind === "shop" ? "Chop Shop in " : ""}${brief?.place}`);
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
      capital(scene.briefs.get(name)?.place ?? ""),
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
      {scene.webs.map(({ name }) => {
        const { place, notes = [] } = scene.briefs.get(name) ?? {};
        return <small key={name}>{[`Web in ${place}`, ...notes].join(" · ")}</small>;
      })}
    </section>
  );
}

function ShieldBars({ unit }: { unit?: Unit }) {
  if (unit?.kind !== "ship" || !unit.design) return null;
  const shields = shieldsOf(unit.design, unit);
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
