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
