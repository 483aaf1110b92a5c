/** The questions that many happenings share. */

import type { Ship } from "#pb/scorecard";
import { Mark, Player, useLiveries } from "../../game/players";
import { Check, Chips, Select, Stepper, Text } from "../../ui/controls";
import { concerns } from "../ships";
import { Figure, Pick } from "./inputs";
import type { Question } from "./question";

type Having<K extends string, V> = { [key in K]: V };

function only<K extends string, V>(key: K, value: V) {
  return { [key]: value } as Having<K, V>;
}

/** With `own`, a player is offered only themselves. */
export function player(label: string, { own = false } = {}): Question<{ player: string }> {
  return {
    missing: (value) => !value.player && "Choose a player.",
    Input: ({ value, set, roster }) => (
      <Pick
        label={label}
        names={own && roster.seat ? [roster.seat] : roster.players}
        value={value.player}
        onChange={(name) => set({ player: name })}
        shown={(name) => <Player name={name} />}
        none="Nobody has joined yet."
      />
    ),
  };
}

/** Somebody at the table, or a new name. */
export const anybody: Question<{ player: string }> = {
  missing: (value) => !value.player.trim() && "Name the player.",
  Input: ({ value, set, roster }) => {
    const names = roster.seat ? [roster.seat] : roster.players;
    const options = names.map((name) => ({ value: name, label: <Player name={name} /> }));
    const choose = (name: string) => set({ player: name });
    return (
      <>
        {!roster.seat && <Text label="Player" value={value.player} onChange={choose} />}
        {names.length > 0 && (
          <Chips label="At the table" options={options} chosen={value.player} onToggle={choose} />
        )}
      </>
    );
  },
};

interface ShipChoice {
  /** Whether a player is offered only those that they can report for. */
  own?: boolean;
  suits?: (ship: Ship) => unknown;
  none?: string;
}

export function ship<K extends string>(
  key: K,
  label: string,
  { own = false, suits = () => true, none = "No ship is in play." }: ShipChoice = {},
): Question<Having<K, string>> {
  return {
    missing: (value) => !value[key] && `Choose the ${label.toLowerCase()}.`,
    Input: ({ value, set, roster: { ships, seat } }) => {
      const livery = useLiveries();
      const offered = ships.filter((each) => !own || !seat || concerns(seat, each, ships));
      const holder = (name: string) => ships.findLast((each) => each.name === name)?.controller;
      return (
        <Pick
          label={label}
          names={offered.filter(suits).map((each) => each.name)}
          value={value[key]}
          onChange={(name) => set(only(key, name))}
          shown={(name) => (
            <>
              <Mark livery={livery(holder(name) ?? "")} />
              <bdi>{name}</bdi>
            </>
          )}
          none={own && seat ? "You have no ship that this could happen to." : none}
        />
      );
    },
  };
}

interface Wording {
  hint?: string;
  /** What to say while it is blank, if it may not be. */
  needed?: string;
}

export function text<K extends string>(
  key: K,
  label: string,
  { hint, needed }: Wording = {},
): Question<Having<K, string>> {
  return {
    missing: (value) => !value[key].trim() && (needed ?? false),
    Input: ({ value, set }) => (
      <Text {...{ label, hint }} value={value[key]} onChange={(to) => set(only(key, to))} />
    ),
  };
}

/** A number for which 0 means that it is not given. */
export function figure<K extends string>(
  key: K,
  label: string,
  { hint, needed }: Wording = {},
): Question<Having<K, number>> {
  return {
    missing: (value) => !value[key] && (needed ?? false),
    Input: ({ value, set }) => (
      <Figure
        {...{ label, hint }}
        value={value[key] || undefined}
        onChange={(to = 0) => set(only(key, to))}
      />
    ),
  };
}

export function ifKnown<K extends string>(
  key: K,
  label: string,
  hint?: string,
): Question<Partial<Having<K, number>>> {
  return {
    Input: ({ value, set }) => (
      <Figure {...{ label, hint }} value={value[key]} onChange={(to) => set(only(key, to))} />
    ),
  };
}

export function boxes<K extends string>(
  key: K,
  label: string,
  { hint, needed }: Wording = {},
): Question<Having<K, number>> {
  return {
    missing: (value) => !value[key] && (needed ?? false),
    Input: ({ value, set }) => (
      <div class="fact-count">
        <Stepper {...{ label, hint }} value={value[key]} onChange={(to) => set(only(key, to))} />
      </div>
    ),
  };
}

export function flag<K extends string>(key: K, label: string): Question<Having<K, boolean>> {
  return {
    Input: ({ value, set }) => (
      <Check label={label} value={value[key]} onChange={(to) => set(only(key, to))} />
    ),
  };
}

export const facing: Question<{ facing: string }> = {
  Input: ({ value, set }) => (
    <Select
      label="Facing"
      options={["", ..."ABCDEF"].map((each) => ({ value: each, label: each || "Not given" }))}
      value={value.facing}
      onChange={(to) => set({ facing: to })}
    />
  ),
};

export const roll: Question<{ roll: number }> = {
  missing: (value) => !value.roll && "Say what the die showed.",
  Input: ({ value, set }) => (
    <Chips
      label="The die"
      options={[1, 2, 3, 4, 5, 6].map((face) => ({ value: face, label: face }))}
      chosen={value.roll}
      onToggle={(face) => set({ roll: face })}
    />
  ),
};
