import { useRef } from "preact/hooks";
import type { EnergyForm } from "#pb/hex_energy";
import { type EnergyTally, EnergyTallySchema } from "#pb/hex_events";
import type { EnergyOptions } from "#pb/hex_options";
import { usePreview } from "../../game/hooks";
import { listed } from "../../game/words";
import { amount, figure } from "../words";
import type { Desk } from "./desk";

/**
 * The server's sums for one form, which it gives even for one that cannot be paid for. While a
 * line is unreadable, the last sums stay.
 */
export function useTally({ draft, actors }: Desk, form: EnergyForm): EnergyTally | undefined {
  const { prompt } = draft.order;
  const order = { prompt, kind: { case: "energy" as const, value: { forms: [form] } } };
  const alone = usePreview(
    actors.length > 1 ? { kind: { case: "order", value: order } } : undefined,
    draft.asked.prompt?.seat,
  );
  const { value, refusal } = actors.length > 1 ? alone : draft.preview;
  const checked = (value?.entries ?? [])
    .flatMap((entry) => entry.secrets)
    .map(({ event }) => (event?.kind.case === "hex" ? event.kind.value.kind : undefined))
    .flatMap((news) => (news?.case === "formChecked" ? news.value : []));
  const refused = refusal?.cause?.findDetails(EnergyTallySchema) ?? [];
  const last = useRef<EnergyTally | undefined>(undefined);
  last.current = [...checked, ...refused].find((each) => each.ship === form.ship) ?? last.current;
  return last.current;
}

export function Meter({ tally, options }: { tally?: EnergyTally; options: EnergyOptions }) {
  const output = tally ? amount(tally.output) : options.warp + options.impulse + options.reactor;
  const [used, battery] = [amount(tally?.used), amount(options.battery)];
  const [spare, whole] = [output - used, Math.max(output + battery, used, 1)];
  const [tone, verdict] =
    spare + battery < -1e-6
      ? ["over", `${figure(-spare - battery)} too much`]
      : spare < 0
        ? ["drawing", `${figure(-spare)} from batteries`]
        : ["", spare ? `${figure(spare)} to spare` : "all spent"];
  return (
    <div class={`hex-meter ${tone}`} role="status" aria-label="Energy">
      <p class="row spread">
        <span>
          <b>{tally ? figure(used) : "…"}</b> of {output} used
        </span>{" "}
        <b>{tally && verdict}</b>
      </p>
      <div aria-hidden="true">
        <i style={{ width: `${(100 * used) / whole}%` }} />
        <u style={{ left: `${(100 * output) / whole}%` }} />
      </div>
      {!!tally?.emptied.length && <small>This loses the charge in {listed(tally.emptied)}.</small>}
    </div>
  );
}
