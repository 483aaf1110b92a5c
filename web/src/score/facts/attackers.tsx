import { create } from "@bufbuild/protobuf";
import { type Attacker, AttackerSchema } from "#pb/facts";
import { Player } from "../../game/players";
import { toggled } from "../../lists";
import { Chips, Stepper } from "../../ui/controls";
import type { Question } from "./question";

export const attackers: Question<{ attackers: Attacker[] }> = {
  missing: ({ attackers: all }) =>
    all.length > 1 && all.some((each) => !each.damage) && "Say how much damage each rolled.",
  Input: ({ value: { attackers: all }, set, roster }) => {
    const firing = all.map((each) => each.player);
    const names = [...new Set([...roster.players, ...firing])];
    const partOf = (player: string) => all.find((each) => each.player === player);
    function toggle(name: string) {
      const now = toggled(firing, name);
      const damage = (player: string) => (now.length > 1 ? partOf(player)?.damage : 0);
      set({
        attackers: now.map((player) => create(AttackerSchema, { player, damage: damage(player) })),
      });
    }
    return (
      <>
        <div class="field">
          <Chips
            label="Who fired"
            options={names.map((name) => ({ value: name, label: <Player name={name} /> }))}
            chosen={firing}
            onToggle={toggle}
          />
          <small>Several for a shared volley; nobody for terrain.</small>
        </div>
        {all.length > 1 && (
          <div class="fact-shares">
            {all.map((part) => (
              <div class="fact-count" key={part.player}>
                <Stepper
                  label={`${part.player}'s damage`}
                  value={part.damage}
                  onChange={(damage) =>
                    set({
                      attackers: all.map((each) => (each === part ? { ...each, damage } : each)),
                    })
                  }
                />
              </div>
            ))}
          </div>
        )}
      </>
    );
  },
};
