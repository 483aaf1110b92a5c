import "./rules.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { AmountRange, Ruling } from "#pb/league_service";
import { capital } from "../game/words";
import { Chips, Select, Text } from "../ui/controls";
import { meaningOf, usual } from "./readings";

const MOST_CHIPS = 3;
const ANOTHER = "another amount";

interface RulingFieldProps {
  ruling: Ruling;
  /** Empty: its default. */
  value: string;
  onChange: (value: string) => void;
  fault?: ComponentChildren;
}

/** One of a ruling's readings or, if it has a range, any amount. */
export function RulingField({ ruling, value, onChange, fault }: RulingFieldProps) {
  const { question, amount } = ruling;
  const isListed = ruling.options.some((each) => each.value === (value || usual(ruling)));
  const [isTyping, setTyping] = useState(!isListed);
  const typed = (label: string, range: AmountRange) => (
    <Text
      {...{ label, value, onChange, fault }}
      placeholder={usual(ruling)}
      // A phone's pad of digits has no minus sign.
      inputMode={range.least < 0 ? undefined : "decimal"}
    />
  );
  if (amount && ruling.options.length === 1) {
    return <div class="rules-amount">{typed(question, amount)}</div>;
  }
  const options = [
    ...ruling.options.map((each) => ({
      value: each.value,
      label: capital(meaningOf(ruling, each.value)),
    })),
    ...(amount ? [{ value: ANOTHER, label: "Another amount" }] : []),
  ];
  const isOther = !!amount && (isTyping || !isListed);
  const chosen = isOther ? ANOTHER : value || usual(ruling);
  function choose(option: string) {
    setTyping(option === ANOTHER);
    if (option !== ANOTHER) onChange(option);
  }
  return (
    <div class="field">
      {options.length > MOST_CHIPS ? (
        <Select label={question} options={options} value={chosen} onChange={choose} />
      ) : (
        <Chips label={question} options={options} chosen={chosen} onToggle={choose} />
      )}
      {isOther ? (
        <div class="rules-amount">
          {typed(`From ${amount.least} to ${amount.most.toLocaleString("en")}`, amount)}
        </div>
      ) : (
        fault && <small class="fault">{fault}</small>
      )}
    </div>
  );
}
