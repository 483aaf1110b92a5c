import type { Fact } from "#pb/facts";
import { FieldType, type FormField, type HappeningForm } from "#pb/forms";
import type { ScenarioInfo } from "#pb/league_service";
import type { Ship } from "#pb/scorecard";
import { changed, formOf, valuesOf } from "./facts/happenings";
import { FILTERS } from "./facts/questions";
import { concerns } from "./ships";

/**
 * The reports that the server expects next about a ship, as far as `seat` could make them.
 * A form's first argument names the player or ship that does the thing.
 */
export function shortcuts(ship: Ship, ships: readonly Ship[], scenario: ScenarioInfo, seat = "") {
  function doneBy({ name, type, among }: FormField, fact: Fact, form: HappeningForm): Fact | false {
    const named = valuesOf(fact, form)[name];
    if (type !== FieldType.SHIP)
      return named ? (!seat || named === seat) && fact : changed(fact, form, { [name]: seat });
    if (named) return (!seat || concerns(seat, ship, ships)) && fact;
    const [first, ...others] = ships
      .filter((each) => each !== ship && FILTERS[among].suits(each) && !each.status?.towing)
      .filter(({ controller }) => (seat ? controller === seat : controller));
    return !!first && changed(fact, form, { [name]: others.length ? "" : first.name });
  }
  return (ship.status?.likelyNext ?? []).flatMap((likely) => {
    const form = formOf(likely, scenario);
    const doer = form.fields.find((field) => field.position === 1);
    const fact = doer ? doneBy(doer, likely, form) : likely;
    return fact ? [{ form, fact }] : [];
  });
}
