import "./orders.css";
import { OrderCard } from "../../battle/OrderCard";
import { capital } from "../../game/words";
import { Course } from "../../plans/Course";
import type { Steering } from "../../plans/useSteering";
import { Chips } from "../../ui/controls";
import type { Asking, Desk } from "./desk";
import { Stops } from "./Stops";

interface OrdersProps {
  desk: Desk;
  asking: Asking;
  steering?: Steering;
}

export function Orders({ desk, asking, steering }: OrdersProps) {
  const { actors } = desk;
  const nameOf = (unit: string) => desk.scene.pieces.get(unit)?.berth?.design?.name ?? unit;
  const title =
    actors.length === 1 ? `${nameOf(desk.actor)}: ${asking.title}` : capital(asking.title);
  return (
    <OrderCard
      draft={desk.draft}
      title={title}
      send={steering?.send ?? asking.send(desk)}
      isLoading={desk.isLoading}
    >
      {asking.Summary && <asking.Summary desk={desk} />}
      {actors.length > 1 && (
        <Chips
          label="Order each, then send them all"
          options={actors.map((unit) => ({
            value: unit,
            label: (
              <span class="hex-two-lines">
                <bdi>{nameOf(unit)}</bdi>{" "}
                <small>{steering?.told(unit) ?? asking.told?.(desk, unit)}</small>
              </span>
            ),
          }))}
          chosen={desk.actor}
          onToggle={desk.act}
        />
      )}
      {steering?.isMoving && <Course steering={steering} />}
      <asking.Panel key={`${desk.draft.order.prompt} ${desk.actor}`} desk={desk} />
      {steering && !steering.isMoving && <Course steering={steering} />}
      <Stops draft={desk.draft} />
    </OrderCard>
  );
}
