import { Chips } from "../ui/controls";
import { Player } from "./players";
import { useSession } from "./session";

/** For a browser that several players share. */
export function SeatChoice({ label }: { label: string }) {
  const { seats, seat, chosenSeat } = useSession();
  if (seats.value.length < 2) return null;
  return (
    <Chips
      label={label}
      options={seats.value.map((name) => ({ value: name, label: <Player name={name} /> }))}
      chosen={seat.value}
      onToggle={(name) => {
        chosenSeat.value = name;
      }}
    />
  );
}
