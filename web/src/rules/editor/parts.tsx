import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { withoutAt } from "../../lists";
import { Button, Text } from "../../ui/controls";

interface FoldProps {
  title: string;
  /** It opens by itself once this is so, and stays open until it is closed. */
  wanted?: unknown;
  children: ComponentChildren;
}

/** Its fields exist only while it is open, so that typing stays quick among a hundred awards. */
export function Fold({ title, wanted, children }: FoldProps) {
  const [isOpen, setOpen] = useState(false);
  const isShown = isOpen || !!wanted;
  return (
    <details open={isShown} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <bdi>{title}</bdi>
      </summary>
      {isShown && <div class="stack rules-fold">{children}</div>}
    </details>
  );
}

interface ItemsProps<T> {
  /** Such as "award". */
  noun: string;
  items: readonly T[];
  titleOf: (item: T) => string;
  isFaulty: (item: T, place: number) => unknown;
  fields: (item: T, place: number) => ComponentChildren;
  adding: string;
  onAdd: () => void;
  onRemove: (place: number) => void;
}

/** A list of things that each have a small form. Only new or faulty ones are open at first. */
export function Items<T>(props: ItemsProps<T>) {
  const { noun, items } = props;
  // Fields hold what is half typed, so each must keep its key as others go.
  const [{ keys, next }, setKeys] = useState({ keys: [...items.keys()], next: items.length });
  const [fresh, setFresh] = useState<number>();
  function add() {
    setKeys({ keys: [...keys, next], next: next + 1 });
    setFresh(next);
    props.onAdd();
  }
  function remove(place: number) {
    setKeys({ keys: withoutAt(keys, place), next });
    props.onRemove(place);
  }
  return (
    <>
      {items.map((item, place) => (
        <section key={keys[place]} class="rules-item" aria-label={`${noun} ${place + 1}`}>
          <Fold
            title={props.titleOf(item)}
            wanted={keys[place] === fresh || props.isFaulty(item, place)}
          >
            {props.fields(item, place)}
            <Button kind="danger" onClick={() => remove(place)}>
              Remove this {noun.toLowerCase()}
            </Button>
          </Fold>
        </section>
      ))}
      <Button onClick={add}>{props.adding}</Button>
    </>
  );
}

interface NamesProps {
  label: string;
  hint: string;
  fault?: string;
  names: readonly string[];
  onChange: (names: string[]) => void;
}

/** A few names, typed with commas between them. */
export function Names({ names, onChange, ...rest }: NamesProps) {
  const [typed, setTyped] = useState(names.join(", "));
  function read(text: string) {
    setTyped(text);
    onChange(text.split(",").flatMap((each) => each.trim() || []));
  }
  return <Text {...rest} value={typed} onChange={read} />;
}
