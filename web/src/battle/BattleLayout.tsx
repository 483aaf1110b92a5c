import "./battle.css";
import type { ComponentChildren } from "preact";

/** The map fills the window, with a panel beside it. On a phone the panel is below. */
export function BattleLayout(props: { map: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="battle">
      {props.map}
      <div class="battle-panel">{props.children}</div>
    </div>
  );
}

/** Where the map is a strip above the orders, it needs a closer view. */
export function isCramped(): boolean {
  return matchMedia("(max-width: 760px)").matches;
}

export function scrollPanelToTop(from: Element | null): void {
  from?.closest(".battle-panel")?.scrollTo(0, 0);
}
