import "./status.css";
import type { BoardView } from "#pb/views";
import { isPlayable } from "../game/rights";
import { useSession } from "../game/session";
import { isOver } from "../game/words";
import { Log } from "../log/Log";
import { isPaced } from "../post/pacing";
import { Situation } from "../post/Situation";
import { Stop } from "../post/Stop";
import { HOUR } from "../post/time";
import { Select } from "../ui/controls";
import { Battlefield } from "./Battlefield";
import { Headlines } from "./Headlines";
import { HouseHappenings } from "./HouseHappenings";
import { PassButtons } from "./PassButtons";
import { Result } from "./Result";
import { RunningScore } from "./RunningScore";
import { useSeating } from "./seats";
import { Waiting } from "./Waiting";

const LOG_LINES = 12;

export function Battle() {
  const { board } = useSession().state;
  return board ? <LiveBattle view={board} /> : null;
}

function LiveBattle({ view }: { view: BoardView }) {
  const session = useSession();
  const recent = session.recent.value;
  const { choices, seat, choose } = useSeating(view);
  const hasEnded = isOver(session.state.game.stage);
  const goesOn = !hasEnded && isPlayable(session);
  const asked = goesOn ? view.prompts.find((each) => each.prompt?.seat === seat) : undefined;
  const isDue = (name: string) =>
    view.prompts.some(({ prompt }) => prompt?.seat === name && !prompt.answered);
  const options = [
    ...(session.seats.value.length ? [] : [{ value: undefined, label: "Nobody: just watch" }]),
    ...choices.map((name) => ({ value: name, label: isDue(name) ? `${name} (to act)` : name })),
  ];
  const isByPost = isPaced(session.state.game.setup);
  const isSlow = isByPost || (session.state.game.wait?.seconds ?? 0) >= HOUR;
  const isPassing = view.seats.some((each) => each.name === seat && each.passing);
  const status = (
    <section class="battle-status" aria-label="Whose move">
      <Waiting view={view} seat={seat} />
      {seat !== undefined && (!isByPost || isPassing) && (
        <PassButtons key={seat} seat={seat} open={isDue(seat) ? asked?.prompt : undefined} />
      )}
      <Stop view={view} seat={seat} />
      {options.length > 1 && (
        <Select<string | undefined>
          label="Play for"
          value={seat}
          onChange={choose}
          {...{ options }}
        />
      )}
    </section>
  );
  const log = (
    <section class="card" aria-label="Log">
      <h2>Log</h2>
      <Log entries={[...recent].reverse()} most={LOG_LINES} />
    </section>
  );
  const report = goesOn && <Situation key={seat} seat={seat} eager={isSlow} />;
  return (
    <Battlefield
      {...{ view, recent, asked }}
      playing={isPlayable(session) ? seat : undefined}
      above={
        <>
          {!hasEnded && <RunningScore seat={seat} />}
          {!hasEnded && <Headlines seat={seat} />}
          {hasEnded ? <Result /> : goesOn && status}
          {isSlow && report}
        </>
      }
      below={
        <>
          {goesOn && <HouseHappenings />}
          {log}
          {!isSlow && report}
        </>
      }
    />
  );
}
