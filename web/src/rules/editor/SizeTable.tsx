import { create } from "@bufbuild/protobuf";
import { SizeChartSchema } from "#pb/house_rules";
import { withAt } from "../../lists";
import { Button } from "../../ui/controls";
import { type Drafting, faultAt } from "./draft";
import { Fold } from "./parts";

interface Chart {
  classes: string[];
  upTo: number[];
  factors: string[][];
}

export function SizeTable({ rules, change, base, problems }: Drafting) {
  if (!base.size) return null;
  const given = <T,>(own: T[] | undefined, usual: T[]) => (own?.length ? own : usual);
  const chart: Chart = {
    classes: given(rules.size?.classes, base.size.classes),
    upTo: given(rules.size?.upTo, base.size.upTo),
    factors: given(rules.size?.factors, base.size.factors).map((each) => each.row),
  };
  const { classes, upTo, factors } = chart;
  function set(to: Partial<Chart>) {
    const made = { ...chart, ...to };
    const rows = made.factors.map((row) => ({ row }));
    change({ size: create(SizeChartSchema, { ...made, factors: rows }) });
  }
  const grow = () =>
    set({
      classes: [...classes, `Class ${classes.length + 1}`],
      upTo: [...upTo, (upTo.at(-1) ?? 0) + 100],
      factors: [...factors, classes.map(() => "1")].map((row) => [...row, "1"]),
    });
  const shrink = () =>
    set({
      classes: classes.slice(0, -1),
      upTo: upTo.slice(0, -1),
      factors: factors.slice(0, -1).map((row) => row.slice(0, -1)),
    });
  const fault = faultAt(problems, "size");
  return (
    <Fold title="Size chart" wanted={fault}>
      <small>
        Points are multiplied by the factor in the defender's row and attacker's column.
      </small>
      {fault && <small class="fault">{fault}</small>}
      <div class="rules-chart">
        <table>
          <thead>
            <tr>
              <th scope="col">Class</th>
              <th scope="col">Top BPV</th>
              {[...classes.entries()].map(([place, name]) => (
                <th key={place} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...classes.entries()].map(([place, name]) => (
              <tr key={place}>
                <Cell
                  label={`Class ${place + 1}`}
                  value={name}
                  onChange={(to) => set({ classes: withAt(classes, place, to) })}
                />
                {place < upTo.length ? (
                  <Cell
                    label={`Top BPV of ${name}`}
                    value={String(upTo[place] || "")}
                    onChange={(to) => {
                      const top = Number(to.replace(/\D/g, "").slice(0, 6));
                      set({ upTo: withAt(upTo, place, top) });
                    }}
                  />
                ) : (
                  <td />
                )}
                {[...(factors[place] ?? []).entries()].map(([column, factor]) => (
                  <Cell
                    key={column}
                    label={`${classes[column]} on ${name}`}
                    value={factor}
                    onChange={(to) =>
                      set({
                        factors: withAt(factors, place, withAt(factors[place] ?? [], column, to)),
                      })
                    }
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="row rules-ways">
        <Button onClick={grow}>Add a class</Button>
        <Button disabled={classes.length <= 2} onClick={shrink}>
          Drop the last
        </Button>
        {rules.size && (
          <Button kind="quiet" onClick={() => change({ size: undefined })}>
            Use the usual chart
          </Button>
        )}
      </div>
    </Fold>
  );
}

function Cell(props: { label: string; value: string; onChange: (value: string) => void }) {
  return (
    <td>
      <input
        aria-label={props.label}
        autocomplete="off"
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </td>
  );
}
