import "./orders.css";
import { OrderCard } from "../../battle/OrderCard";
import { capital } from "../../game/words";
import { Chips } from "../../ui/controls";
import type { Asking, Desk } from "./desk";

export function Orders({ desk, asking }: { desk: Desk; asking: Asking }) {
  const { actors } = desk;
  const nameOf = (unit: string) => desk.scene.pieces.get(unit)?.berth?.design?.name ?? unit;
  const title =
    actors.length === 1 ? `${nameOf(desk.actor)}: ${asking.title}` : capital(asking.title);
  return (
    <OrderCard draft={desk.draft} title={title} send={asking.send(desk)}>
      {actors.length > 1 && (
        <Chips
          label="Order each, then send them all"
          options={actors.map((unit) => ({
            value: unit,
            label: (
              <span class="hex-two-lines">
                <bdi>{nameOf(unit)}</bdi> <small>{asking.told?.(desk, unit)}</small>
              </span>
            ),
          }))}
          chosen={desk.actor}
          onToggle={desk.act}
        />
      )}
      <asking.Panel key={`${desk.draft.order.prompt} ${desk.actor}`} desk={desk} />
    </OrderCard>
  );
}
