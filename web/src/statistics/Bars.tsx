/** A bar chart whose bars are buttons. Each says its figure in words, so the bar only adorns it. */

import type { ComponentChildren } from "preact";
import { Player, useLiveries } from "../game/players";

export interface Bar {
  /** Whose it is. The bars of one player are listed together, in their colour. */
  player: string;
  label: ComponentChildren;
  figure: string;
  /** Where it ends, on either side of 0. */
  size: number;
  /** How much of that, nearest 0, is solid. The rest is pale. */
  solid?: number;
  onOpen: () => void;
}

interface BarsProps {
  bars: readonly Bar[];
  /** The scale runs at least so far on both sides of 0. */
  reach?: number;
  /** Under a player's name. */
  noteOn?: (player: string) => ComponentChildren;
}

export function Somebody({ name }: { name: string }) {
  return name ? <Player name={name} /> : <i>Nobody</i>;
}

export function Bars({ bars, reach = 0, noteOn }: BarsProps) {
  const liveryOf = useLiveries();
  const sizes = bars.map((bar) => bar.size);
  const widest = reach && Math.max(reach, ...sizes.map(Math.abs));
  const low = Math.min(-widest, ...sizes);
  const span = Math.max(widest, ...sizes) - low || 1;
  const stretch = (size: number) => ({
    left: `${(100 * (Math.min(size, 0) - low)) / span}%`,
    width: `${(100 * Math.abs(size)) / span}%`,
  });
  return (
    <>
      {[...new Set(bars.map((bar) => bar.player))].map((player) => (
        <section
          key={player}
          class="bars"
          aria-label={player || "Nobody"}
          style={{ "--bar": liveryOf(player).colour }}
        >
          <h3>
            <Somebody name={player} />
          </h3>
          {noteOn?.(player)}
          {bars
            .filter((bar) => bar.player === player)
            .map((bar, place) => (
              <button key={place} type="button" aria-haspopup="dialog" onClick={bar.onOpen}>
                <span>{bar.label}</span> <strong>{bar.figure}</strong>
                <span class="bars-track" aria-hidden="true">
                  <span class="bars-pale" style={stretch(bar.size)} />
                  <span style={stretch(bar.solid ?? bar.size)} />
                  {low < 0 && <span class="bars-zero" style={{ left: stretch(0).left }} />}
                </span>
              </button>
            ))}
        </section>
      ))}
    </>
  );
}
