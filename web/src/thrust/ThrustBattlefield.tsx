import "./thrust.css";
import { useMemo, useState } from "preact/hooks";
import { Stage } from "#pb/views";
import type { BattlefieldProps } from "../battle/Battlefield";
import { BattleLayout } from "../battle/BattleLayout";
import { OrderCard, useDraft } from "../battle/OrderCard";
import { useSession } from "../game/session";
import { Check } from "../ui/controls";
import { TableMap } from "./map/TableMap";
import { useOpening } from "./orders/opening";
import { useDesk } from "./orders/useDesk";
import { wantEveryChance, wantsEveryChance } from "./routine";
import { ThrustOverride } from "./ThrustOverride";
import { tableOf } from "./table";
import { UnitDialog, UnitList } from "./Units";

export function ThrustBattlefield(props: BattlefieldProps) {
  const { view, recent, asked, playing, above, below } = props;
  const session = useSession();
  const table = useMemo(() => tableOf(view), [view]);
  const opening = useOpening(asked, table);
  const draft = useDraft(asked, opening.order);
  const desk = useDesk(draft, table, opening.suggested);
  const [opened, open] = useState("");
  const unit = table.find(opened);
  const isLive = view === session.state.board && view.game?.stage === Stage.PLAYING;
  const map = (
    <TableMap
      {...{ view, recent }}
      table={desk?.table ?? table}
      focus={desk?.focus}
      clear={desk?.clear}
      draw={desk?.draw}
      onTap={(tap) => desk?.tap?.(tap) || open(tap.unit?.name ?? "")}
    />
  );
  return (
    <BattleLayout map={map}>
      {above}
      {draft && desk && (
        <OrderCard
          draft={draft}
          title={desk.title}
          send={desk.send}
          showsRefusal={desk.showsRefusal}
          isLoading={!opening.isKnown && draft.delivery.stage === "unsent"}
        >
          <p class="ft-lead">{desk.lead}</p>
          {desk.form}
        </OrderCard>
      )}
      {isLive && playing !== undefined && (
        <Check
          label="Ask me at every chance"
          hint="Even to fire when only derelicts are in reach, or to move parties between my own ships."
          value={wantsEveryChance(session)}
          onChange={(isOn) => wantEveryChance(session, isOn)}
        />
      )}
      <UnitList table={table} onOpen={open} />
      {below}
      {isLive && <ThrustOverride table={table} />}
      {unit && <UnitDialog unit={unit} onClose={() => open("")} />}
    </BattleLayout>
  );
}
