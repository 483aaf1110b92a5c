import { useSession } from "../game/session";
import { Battlefield } from "./Battlefield";

export function Battle() {
  const session = useSession();
  const { board } = session.state;
  const mine = board?.prompts.filter((each) =>
    session.seats.value.includes(each.prompt?.seat ?? ""),
  );
  const asked = mine?.find((each) => !each.prompt?.answered) ?? mine?.[0];
  return board ? <Battlefield view={board} recent={session.recent.value} asked={asked} /> : null;
}
