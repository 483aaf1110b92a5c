import { Role } from "#pb/access";
import { Arbiter } from "#pb/disputes";
import type { Ruling } from "#pb/league_service";
import { eventLink } from "../game/links";
import { useSession } from "../game/session";
import { capital } from "../game/words";
import { link } from "../route";
import { RulesFile, saveRules } from "../rules/RulesFile";
import { inForce, meaningOf, rulingsOffered, usual, victoryTold } from "../rules/readings";
import { Act, Button } from "../ui/controls";

/** How the game was set up, and the rulings now in force. */
export function Terms() {
  const session = useSession();
  const { game, scenario } = session.state;
  const { setup, parent } = game;
  if (!setup) return null;
  const rulings = [...rulingsOffered(scenario, setup.refereed), ...scenario.values];
  const shown = rulings.filter(
    (each) => each.prominent || inForce(session.state, each) !== usual(each),
  );
  const folded = rulings.filter((each) => !shown.includes(each));
  const told = (some: Ruling[]) => (
    <dl class="hosting-rulings">
      {some.map((ruling) => (
        <div key={ruling.name}>
          <dt>{ruling.question}</dt>
          <dd>{capital(meaningOf(ruling, inForce(session.state, ruling)))}</dd>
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
        <bdi>{scenario.title}</bdi>,{" "}
        {setup.refereed ? "refereed by Starledger" : "played at a table"}.{" "}
        {setup.turnLimit > 0 && `It ends by turn ${setup.turnLimit}. `}
        {victoryTold(scenario.victory)}{" "}
        {setup.arbiter === Arbiter.VOTE
          ? "The players vote on disputes."
          : "The host or a referee decides disputes."}{" "}
        {scenario.package &&
          `It comes from the package ${scenario.package.name} ${scenario.package.version}. `}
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
      {scenario.rules && <HouseRules />}
      {shown.length > 0 && told(shown)}
      {folded.length > 0 && (
        <details>
          <summary>
            {shown.length ? "The other rulings are" : "Every ruling is"}{" "}
            {scenario.rules ? "as the rules have it" : "as usual"} ({folded.length})
          </summary>
          {told(folded)}
        </details>
      )}
    </section>
  );
}

function HouseRules() {
  const { id, state } = useSession();
  const { title, description, rules, missing } = state.scenario;
  return (
    <div>
      {!missing && <p class="muted">{description}</p>}
      <RulesFile text={rules} />
      <div class="row rules-ways">
        <Button onClick={() => saveRules(title, rules)}>Save the file</Button>
        {!missing && (
          <a class="button" href={link(["new"], { like: id })}>
            New game by these rules
          </a>
        )}
      </div>
    </div>
  );
}
