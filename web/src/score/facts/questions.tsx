/** How each type of field is asked for. */

import { FieldType, ShipFilter } from "#pb/forms";
import type { Ship } from "#pb/scorecard";
import { Mark, Player, useLiveries } from "../../game/players";
import { ownPlayer } from "../../game/rights";
import { useSession } from "../../game/session";
import { Check, Chips, Select, Stepper, Text } from "../../ui/controls";
import { concerns } from "../ships";
import { Attackers, aimedAt } from "./attackers";
import { Card, CardDesign } from "./card";
import { Figure, Pick } from "./inputs";
import type { Question } from "./question";
import { Side } from "./side";

const KnownPlayer: Question<string> = ({
  field: { label, own, required },
  value,
  onChange,
  roster,
}) => (
  <Pick
    {...{ label, value, onChange }}
    isOptional={!required}
    names={own && roster.seat ? [roster.seat] : roster.players}
    shown={(name) => <Player name={name} />}
    none="Nobody has joined yet."
  />
);

/** Somebody at the table, or a new name. */
const AnyPlayer: Question<string> = ({ field: { label }, value, onChange, roster }) => {
  const names = roster.seat ? [roster.seat] : roster.players;
  const options = names.map((name) => ({ value: name, label: <Player name={name} /> }));
  return (
    <>
      {!roster.seat && <Text {...{ label, value, onChange }} />}
      {names.length > 0 && (
        <Chips label="At the table" options={options} chosen={value} onToggle={onChange} />
      )}
    </>
  );
};

export const FILTERS: Record<ShipFilter, { suits: (ship: Ship) => unknown; none: string }> = {
  [ShipFilter.UNSPECIFIED]: { suits: () => true, none: "No ship is in play." },
  [ShipFilter.PRIZES]: { suits: (ship) => ship.salvage, none: "No prize is in play." },
  [ShipFilter.TUGS]: { suits: (ship) => ship.tug, none: "No tug is in play." },
  [ShipFilter.IN_TOW]: {
    suits: (ship) => ship.towedBy || ship.departure,
    none: "No ship is in tow.",
  },
};

const ShipInPlay: Question<string> = ({ field, value, onChange, values, roster }) => {
  const livery = useLiveries();
  const reporter = ownPlayer(useSession()) ?? "";
  const { ships } = roster;
  const seat = field.own ? roster.seat : undefined;
  const { suits, none } = FILTERS[field.among];
  const offered = ships.filter((each) => suits(each) && (!seat || concerns(seat, each, ships)));
  const holder = (name: string) => ships.findLast((each) => each.name === name)?.controller;
  return (
    <Pick
      label={field.label}
      isOptional={!field.required}
      names={offered.map((each) => each.name)}
      value={value}
      onChange={(name) => onChange(name, aimedAt(holder(name), values, reporter))}
      shown={(name) => (
        <>
          <Mark livery={livery(holder(name) ?? "")} />
          <bdi>{name}</bdi>
        </>
      )}
      none={seat ? "You have no ship that this could happen to." : none}
    />
  );
};

const Words: Question<string> = ({
  field: { label, help, choices, required },
  value,
  onChange,
}) => {
  if (!choices.length) return <Text {...{ label, value, onChange }} hint={help} />;
  return required ? (
    <Pick {...{ label, value, onChange }} names={choices} shown={(each) => each} none="" />
  ) : (
    <Select
      {...{ label, value, onChange }}
      options={["", ...choices].map((each) => ({ value: each, label: each || "Not given" }))}
    />
  );
};

/** One for which 0 means that it is not given. */
const WholeNumber: Question<number> = ({ field: { label, help, choices }, value, onChange }) =>
  choices.length ? (
    <Chips
      label={label}
      options={choices.map((each) => ({ value: Number(each), label: each }))}
      chosen={value}
      onToggle={onChange}
    />
  ) : (
    <Figure
      label={label}
      hint={help}
      value={value || undefined}
      onChange={(to = 0) => onChange(to)}
    />
  );

const NumberIfKnown: Question<number | undefined> = ({ field, value, onChange }) => (
  <Figure label={field.label} hint={field.help} {...{ value, onChange }} />
);

const Count: Question<number> = ({ field, value, onChange }) => (
  <div class="fact-count">
    <Stepper label={field.label} hint={field.help} {...{ value, onChange }} />
  </div>
);

const Flag: Question<boolean> = ({ field, value, onChange }) => (
  <Check label={field.label} hint={field.help} {...{ value, onChange }} />
);

/** The one place where a question is parted from the type of its value. */
export const QUESTIONS = {
  [FieldType.UNSPECIFIED]: Words,
  [FieldType.TEXT]: Words,
  [FieldType.NUMBER]: WholeNumber,
  [FieldType.OPTIONAL_NUMBER]: NumberIfKnown,
  [FieldType.COUNT]: Count,
  [FieldType.BPV]: WholeNumber,
  [FieldType.POINTS]: Words,
  [FieldType.FLAG]: Flag,
  [FieldType.PLAYER]: KnownPlayer,
  [FieldType.ANY_PLAYER]: AnyPlayer,
  [FieldType.SIDE]: Side,
  [FieldType.SHIP]: ShipInPlay,
  [FieldType.ATTACKERS]: Attackers,
  [FieldType.HEX]: Words,
  [FieldType.CARD]: Card,
  [FieldType.CARD_DESIGN]: CardDesign,
} satisfies Record<FieldType, unknown> as Record<FieldType, Question<unknown>>;
