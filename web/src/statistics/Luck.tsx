import type { Luck as Fortune } from "#pb/data_service";
import { capital, count } from "../game/words";
import { Empty } from "../ui/notices";
import { Bars } from "./Bars";
import type { Opening } from "./Behind";
import { rounded } from "./words";

const DEVIATIONS = 3;

export function Luck({ luck, open }: Opening & { luck: readonly Fortune[] }) {
  const bars = luck
    .flatMap((all) => (all.purposes.length > 1 ? [all, ...all.purposes] : all.purposes))
    .map((each) => ({
      player: each.player,
      label: `${capital(each.purpose || "in all")}, ${count(each.rolls, "roll")}`,
      figure: `${rounded(each.value)} for ${rounded(each.expected)} expected`,
      size: each.deviation && each.luck / each.deviation,
      onOpen: () => open({ title: `${each.player}'s rolls`, luck: each }),
    }));
  const noteOn = (player: string) => <p>{luck.find((each) => each.player === player)?.text}</p>;
  return (
    <section class="card" aria-label="Luck">
      <h2>Luck</h2>
      {bars.length ? (
        <>
          <Bars bars={bars} reach={DEVIATIONS} noteOn={noteOn} />
          <small>
            Bad luck is to the left, and good to the right. The longer a bar, the more surprising.
          </small>
        </>
      ) : (
        <Empty>There is none to weigh until the server, as referee, throws dice that count.</Empty>
      )}
    </section>
  );
}
