import { create } from "@bufbuild/protobuf";
import { type Attacker, AttackerSchema } from "#pb/facts";
import { Player } from "../../game/players";
import { useSession } from "../../game/session";
import { toggled } from "../../lists";
import { Chips, Stepper } from "../../ui/controls";
import type { Question } from "./question";
import { ship } from "./questions";

// No attackers means terrain. While nobody has said who fired, there is one with no name.
const isUnsaid = (all: readonly Attacker[]) => all.some((each) => !each.player);
const NOBODY = "";

/** Only a shared volley says how much each rolled. */
function firedBy(players: readonly string[], before: readonly Attacker[]): Attacker[] {
  const rolled = (player: string) => before.find((each) => each.player === player)?.damage;
  return (players.length ? players : [""]).map((player) =>
    create(AttackerSchema, { player, damage: players.length > 1 ? rolled(player) : 0 }),
  );
}

const anyTarget = ship("ship", "Target");

/** Whoever picks their own ship was fired at, and whoever picks another's most likely fired. */
export const target: Question<{ ship: string; attackers: Attacker[] }> = {
  missing: anyTarget.missing,
  Input: ({ value, set, roster }) => {
    const seat = useSession().seat.value;
    function aim({ ship: name = "" }) {
      const all = value.attackers;
      const holder = roster.ships.findLast((each) => each.name === name)?.controller;
      const firing = isUnsaid(all) ? [seat ?? ""] : all.map((each) => each.player);
      const enemies = firing.filter((player) => player !== holder);
      set({ ship: name, attackers: all.length ? firedBy(enemies, all) : all });
    }
    return <anyTarget.Input value={value} set={aim} roster={roster} />;
  },
};

export const attackers: Question<{ attackers: Attacker[] }> = {
  missing: ({ attackers: all }) =>
    isUnsaid(all)
      ? "Say who fired."
      : all.length > 1 && all.some((each) => !each.damage) && "Say how much damage each rolled.",
  Input: ({ value: { attackers: all }, set, roster }) => {
    const firing = all.map((each) => each.player).filter(Boolean);
    const names = [...new Set([...roster.players, ...firing])];
    function toggle(name: string) {
      const isTerrain = name === NOBODY && all.length > 0;
      set({ attackers: isTerrain ? [] : firedBy(toggled(firing, name), all) });
    }
    return (
      <>
        <div class="field">
          <Chips
            label="Who fired"
            options={[
              ...names.map((name) => ({ value: name, label: <Player name={name} /> })),
              { value: NOBODY, label: "Nobody" },
            ]}
            chosen={all.length ? firing : [NOBODY]}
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
