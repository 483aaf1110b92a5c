/** The facts or the rolls that a figure is the sum of. */

import { useEffect } from "preact/hooks";
import type { FactFilter } from "#pb/data";
import type { Luck } from "#pb/data_service";
import type { FactView } from "#pb/views";
import { audit, data } from "../api/clients";
import { useQuery } from "../api/hooks";
import { eventLink } from "../game/links";
import { useSession } from "../game/session";
import { signed } from "../game/words";
import { LineLinks } from "../log/LineLinks";
import { Pager, usePaging } from "../standings/Pager";
import { Dialog } from "../ui/Dialog";
import { Empty, Loading, Refused } from "../ui/notices";
import { boxesTold, rounded } from "./words";

export interface Figure {
  title: string;
  facts?: FactFilter;
  luck?: Luck;
}

export interface Opening {
  open: (figure: Figure) => void;
}

export function Behind({ figure, onClose }: { figure: Figure; onClose: () => void }) {
  useEffect(() => {
    addEventListener("hashchange", onClose);
    return () => removeEventListener("hashchange", onClose);
  }, [onClose]);
  return (
    <Dialog title={figure.title} onClose={onClose}>
      {figure.facts && <Facts filter={figure.facts} />}
      {figure.luck && <Rolls luck={figure.luck} />}
    </Dialog>
  );
}

function partsOf({ rows, awards }: FactView, { damage }: FactFilter): string[] {
  if (!damage) return awards.map((each) => `${signed(each.points)}: ${each.working}.`);
  return rows.map((row) => `${boxesTold(row)}${row.firedBy && `, from ${row.firedBy}`}.`);
}

function Facts({ filter }: { filter: FactFilter }) {
  const { id } = useSession();
  const paging = usePaging();
  const { value, refusal, isCurrent } = useQuery(
    (options) => audit.listFacts({ gameId: id, filter, ...paging.asked }, options),
    [paging.asked.pageToken],
  );
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <>
      {value.facts.length === 0 && <Empty>A correction has just taken these away.</Empty>}
      <ol class="behind">
        {value.facts.map((view) => (
          <li key={view.fact?.id}>
            <p>
              {view.text} {view.rows[0]?.corrected && <span class="tag">Corrected</span>}
            </p>
            {partsOf(view, filter).map((part) => (
              <strong key={part}>{part}</strong>
            ))}
            <div class="row">
              <LineLinks event={view.fact?.id ?? 0} />
            </div>
          </li>
        ))}
      </ol>
      <Pager paging={paging} next={value.nextPageToken} busy={!isCurrent} newestFirst />
    </>
  );
}

function Rolls({ luck: { player, purpose, text } }: { luck: Luck }) {
  const { id } = useSession();
  const paging = usePaging();
  const { value, refusal, isCurrent } = useQuery(
    (options) =>
      data.listRolls({ gameId: id, player, purpose, weighed: true, ...paging.asked }, options),
    [paging.asked.pageToken],
  );
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <>
      <p>{text}</p>
      <table class="behind-rolls">
        <thead>
          <tr>
            <th>Roll</th>
            <th class="number">Dice</th>
            <th class="number">Worth</th>
            <th class="number">Expected</th>
          </tr>
        </thead>
        <tbody>
          {value.rolls.map((roll, place) => (
            <tr key={place}>
              <td>
                <a href={eventLink(id, roll.eventNumber)}>
                  {roll.impulse ? `${roll.turn}.${roll.impulse}` : `T${roll.turn}`} {roll.ship},{" "}
                  {roll.detail || roll.purpose}
                </a>
              </td>
              <td class="number">{roll.faces.join("+")}</td>
              <td class="number">{rounded(roll.value ?? 0)}</td>
              <td class="number">{rounded(roll.expected ?? 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Pager paging={paging} next={value.nextPageToken} busy={!isCurrent} />
    </>
  );
}
