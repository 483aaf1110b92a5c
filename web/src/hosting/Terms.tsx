import { Role } from "#pb/access";
import { Arbiter } from "#pb/disputes";
import type { Ruling } from "#pb/league_service";
import { eventLink } from "../game/links";
import { useSession } from "../game/session";
import { capital } from "../game/words";
import { Act } from "../ui/controls";
import { rulingsOffered } from "./rulings";

/** How the game was set up, and the rulings now in force. */
export function Terms() {
  const session = useSession();
  const { game, scenario } = session.state;
  const { setup, parent } = game;
  if (!setup) return null;
  const rulings = rulingsOffered(scenario, setup.refereed);
  const inForce = (ruling: Ruling) =>
    ruling.options.find((each) => each.value === setup.rulings[ruling.name]) ?? ruling.options[0];
  const changed = rulings.filter((each) => inForce(each) !== each.options[0]);
  const usual = rulings.filter((each) => !changed.includes(each));
  const told = (some: Ruling[]) => (
    <dl class="hosting-rulings">
      {some.map((ruling) => (
        <div key={ruling.name}>
          <dt>{ruling.question}</dt>
          <dd>{capital(inForce(ruling)?.meaning ?? "")}</dd>
        </div>
      ))}
    </dl>
  );
  const flip = () =>
    session.send({ kind: { case: "setPrivacy", value: { private: !setup.private } } });
  return (
    <section class="card" aria-label="This game">
      <h2>This game</h2>
      <p>
        {scenario.title}, {setup.refereed ? "refereed by Starledger" : "played at a table"}.{" "}
        {setup.turnLimit > 0 && `It ends by turn ${setup.turnLimit}. `}
        {setup.arbiter === Arbiter.VOTE
          ? "The players vote on disputes."
          : "The host or a referee decides disputes."}{" "}
        {parent && (
          <>
            It was forked from <a href={eventLink(parent.gameId, parent.event)}>another game</a>.
          </>
        )}
      </p>
      <div class="row spread">
        <p>{setup.private ? "Only the invited can see it." : "Anybody can watch it."}</p>
        {session.holds(Role.HOST) && (
          <Act act={flip}>{setup.private ? "Make it public" : "Make it private"}</Act>
        )}
      </div>
      {changed.length > 0 && told(changed)}
      {usual.length > 0 && (
        <details>
          <summary>
            {changed.length ? "The other rulings are as usual" : "Every ruling is as usual"} (
            {usual.length})
          </summary>
          {told(usual)}
        </details>
      )}
    </section>
  );
}
