import type { BidOption } from "#pb/hex_options";
import type { Bid } from "#pb/hex_orders";
import { replaced } from "../../lists";
import { Stepper } from "../../ui/controls";
import { type Asking, bodyOf, type Desk, write } from "./desk";
import { Facing, Pairs } from "./parts";

const isFor =
  ({ bid }: BidOption) =>
  (each: Bid) =>
    each.ship === bid?.ship && each.target === bid.target;

function bidFor({ draft }: Desk, option: BidOption): Bid | undefined {
  const bids = [draft.order, draft.asked.defaultOrder].flatMap((x) => bodyOf(x, "tractor").bids);
  return bids.find(isFor(option)) ?? option.bid;
}

function Contest({ desk, option }: { desk: Desk; option: BidOption }) {
  const bid = bidFor(desk, option);
  if (!bid) return null;
  const set = (change: Partial<Bid>) =>
    write(desk, "tractor", (bidding) => {
      bidding.bids = replaced(bidding.bids, isFor(option), { ...bid, ...change });
    });
  return (
    <fieldset>
      <legend>
        {bid.ship} bids to {option.holder ? "hold" : "resist"} {bid.target}
      </legend>
      <Pairs>
        <Stepper
          label="Most energy"
          hint={`Up to ${option.bid?.energy}, at ${option.cost} a point`}
          max={option.bid?.energy}
          value={bid.energy}
          onChange={(energy) => set({ energy })}
        />
        {option.rotations.length > 0 && (
          <Facing
            label="Shift it a hex"
            otherwise="No"
            among={option.rotations}
            value={bid.rotate}
            onChange={(rotate) => set({ rotate })}
          />
        )}
      </Pairs>
    </fieldset>
  );
}

export const bidding: Asking = {
  title: "bid for a tractor link",
  actors: () => [],
  send(desk) {
    const bids = desk.options.bids.map((each) => bidFor(desk, each)?.energy ?? 0);
    if (bids.length > 1) return `Send ${bids.length} bids`;
    return bids[0] ? `Bid up to ${bids[0]}` : "Give way";
  },
  Panel: ({ desk }) => (
    <>
      <p class="muted">The winner spends only what it must. A bid of 0 gives way.</p>
      {desk.options.bids.map((option, place) => (
        <Contest key={place} desk={desk} option={option} />
      ))}
    </>
  ),
};
