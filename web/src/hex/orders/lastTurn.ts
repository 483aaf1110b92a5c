import type { Order } from "#pb/prompts";
import type { PromptView } from "#pb/views";

/** For an energy prompt: the default, with the server's forms like last turn's where it has them. */
export function likeLastTurn({ defaultOrder, options }: PromptView): Order | undefined {
  if (defaultOrder?.kind.case !== "energy" || options.case !== "hex") return undefined;
  const standard = defaultOrder.kind.value;
  const forms = standard.forms.map(
    (form) => options.value.energy.find((each) => each.ship === form.ship)?.likeLastTurn ?? form,
  );
  return { ...defaultOrder, kind: { case: "energy", value: { ...standard, forms } } };
}
