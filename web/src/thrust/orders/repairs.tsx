import { create } from "@bufbuild/protobuf";
import { WorkPartySchema } from "#pb/thrust_orders";
import { capital, count } from "../../game/words";
import { Select, Stepper } from "../../ui/controls";
import { systemTold } from "../words";
import { answerIn, type Desk, type Situation } from "./desk";

const FATES = [
  { value: "", label: "Stay, and risk it" },
  { value: "dumpCore", label: "Dump the core, and drift" },
  { value: "abandon", label: "Abandon ship" },
] as const;

export function repairs({ draft, options, table }: Situation): Desk {
  const [answer, edit] = answerIn(draft, "repairs");
  const steps = [
    answer.jobs.length > 0 && `try ${count(answer.jobs.length, "repair")}`,
    answer.dumpCore.length > 0 && "dump the core",
    answer.abandon.length > 0 && "abandon ship",
  ].filter((each) => each !== false);
  function assign(ship: string, system: string, parties: number) {
    edit((order) => {
      order.jobs = order.jobs.filter((each) => each.ship !== ship || each.system !== system);
      if (parties) order.jobs.push(create(WorkPartySchema, { ship, system, parties }));
    });
  }
  function decide(ship: string, fate: (typeof FATES)[number]["value"]) {
    edit((order) => {
      order.dumpCore = order.dumpCore.filter((each) => each !== ship);
      order.abandon = order.abandon.filter((each) => each !== ship);
      if (fate) order[fate].push(ship);
    });
  }
  return {
    title: "Repair damage",
    lead: "Put repair parties on systems. More parties on one have a better chance.",
    send: capital(steps.join(", or ")) || "Repair nothing",
    form: options.repairs.map(({ ship, parties, systems, core, mostOnAJob }) => {
      const jobs = answer.jobs.filter((each) => each.ship === ship);
      const busy = jobs.reduce((sum, each) => sum + each.parties, 0);
      return (
        <fieldset key={ship} class="stack" aria-label={ship}>
          <h3 class="ft-name">
            <bdi>{ship}</bdi>{" "}
            <small>
              {busy} of {count(parties, "party", "parties")} at work
            </small>
          </h3>
          <div class="ft-jobs">
            {systems.map((system) => (
              <Stepper
                key={system}
                label={systemTold(table.find(ship), system)}
                max={Math.min(mostOnAJob, parties)}
                value={jobs.find((each) => each.system === system)?.parties ?? 0}
                onChange={(number) => assign(ship, system, number)}
              />
            ))}
          </div>
          {core && (
            <Select
              label="Its power core may explode. If it is not mended"
              options={FATES}
              value={FATES.find(({ value }) => value && answer[value].includes(ship))?.value ?? ""}
              onChange={(fate) => decide(ship, fate)}
            />
          )}
        </fieldset>
      );
    }),
  };
}
