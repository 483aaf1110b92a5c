import type { DamageDone } from "#pb/data_service";
import { Empty } from "../ui/notices";
import { Bars, Somebody } from "./Bars";
import type { Opening } from "./Behind";
import { boxesTold } from "./words";

export function Damage({ damage, open }: Opening & { damage: readonly DamageDone[] }) {
  const bars = damage.map((done) => ({
    player: done.by,
    label: (
      <>
        to <Somebody name={done.to} />
      </>
    ),
    figure: boxesTold(done),
    size: done.shields + done.internals,
    solid: done.internals,
    onOpen: () =>
      open({
        title: `Damage by ${done.by || "nobody"} to ${done.to || "nobody"}`,
        facts: done.facts,
      }),
  }));
  return (
    <section class="card" aria-label="Damage">
      <h2>Who damaged whom</h2>
      {bars.length ? <Bars bars={bars} /> : <Empty>No ship has been damaged.</Empty>}
      {damage.some((done) => done.shields) && (
        <small>Internals are solid, and shield boxes are pale. Overkill is left out.</small>
      )}
    </section>
  );
}
