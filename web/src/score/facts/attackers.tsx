import { create } from "@bufbuild/protobuf";
import { type Attacker, AttackerSchema } from "#pb/facts";
import { Player } from "../../game/players";
import { toggled } from "../../lists";
import { Chips, Stepper } from "../../ui/controls";
import type { Question, Values } from "./question";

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

/** Whoever picks their own ship was fired at, and whoever picks another's most likely fired. */
export function aimedAt(holder: string | undefined, values: Values, seat: string): Values {
  const all = values.attackers as Attacker[] | undefined;
  if (!Array.isArray(all) || !all.length) return {};
  const firing = isUnsaid(all) ? [seat] : all.map((each) => each.player);
  const enemies = firing.filter((player) => player !== holder);
  return { attackers: firedBy(enemies, all) };
}

export function missingAttackers(all: readonly Attacker[]): string | false {
  if (isUnsaid(all)) return "Say who fired.";
  return all.length > 1 && all.some((each) => !each.damage) && "Say how much damage each rolled.";
}

export const Attackers: Question<Attacker[]> = ({ field, value: all, onChange, roster }) => {
  const firing = all.map((each) => each.player).filter(Boolean);
  const names = [...new Set([...roster.players, ...firing])];
  function toggle(name: string) {
    const isTerrain = name === NOBODY && all.length > 0;
    onChange(isTerrain ? [] : firedBy(toggled(firing, name), all));
  }
  return (
    <>
      <div class="field">
        <Chips
          label={field.label}
          options={[
            ...names.map((name) => ({ value: name, label: <Player name={name} /> })),
            { value: NOBODY, label: "Nobody" },
          ]}
          chosen={all.length ? firing : [NOBODY]}
          onToggle={toggle}
        />
        <small>{field.help}</small>
      </div>
      {all.length > 1 && (
        <div class="fact-shares">
          {all.map((part) => (
            <div class="fact-count" key={part.player}>
              <Stepper
                label={`${part.player}'s damage`}
                value={part.damage}
                onChange={(damage) =>
                  onChange(all.map((each) => (each === part ? { ...each, damage } : each)))
                }
              />
            </div>
          ))}
        </div>
      )}
    </>
  );
};
