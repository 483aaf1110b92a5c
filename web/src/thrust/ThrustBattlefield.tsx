import "./thrust.css";
import { useMemo, useState } from "preact/hooks";
import { Role } from "#pb/access";
import { Stage } from "#pb/views";
import type { BattlefieldProps } from "../battle/Battlefield";
import { BattleLayout } from "../battle/BattleLayout";
import { OrderCard, useDraft } from "../battle/OrderCard";
import { useSession } from "../game/session";
import { TableMap } from "./map/TableMap";
import { useDesk } from "./orders/useDesk";
import { ThrustOverride } from "./ThrustOverride";
import { tableOf } from "./table";
import { UnitDialog, UnitList } from "./Units";

export function ThrustBattlefield({ view, recent, asked, above, below }: BattlefieldProps) {
  const session = useSession();
  const table = useMemo(() => tableOf(view), [view]);
  const draft = useDraft(asked);
  const desk = useDesk(draft, table);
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
        >
          <p class="ft-lead">{desk.lead}</p>
          {desk.form}
        </OrderCard>
      )}
      <UnitList table={table} onOpen={open} />
      {below}
      {isLive && session.holds(Role.REFEREE) && <ThrustOverride table={table} />}
      {unit && <UnitDialog unit={unit} table={table} onClose={() => open("")} />}
    </BattleLayout>
  );
}
