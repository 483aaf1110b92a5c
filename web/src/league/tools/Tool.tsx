/** The shapes that an organiser's tools share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Text } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { type Change, send } from "../commands";
import { useLeague } from "../league";

interface ToolProps {
  /** What its button says. */
  deed: string;
  title?: string;
  kind?: "plain" | "primary" | "quiet";
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a dialog. */
export function Tool({ deed, title = deed, kind = "quiet", children }: ToolProps) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button kind={kind} onClick={() => setOpen(true)}>
        {deed}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface ChangeFormProps {
  submit: string;
  change: (confirmed: boolean) => Change;
  onDone: () => void;
  inline?: boolean;
  children: ComponentChildren;
}

export function ChangeForm({ change, onDone, ...rest }: ChangeFormProps) {
  const { id } = useLeague();
  const act = (confirmed: boolean) => send(id, change(confirmed)).then(onDone);
  return <Form {...rest} act={act} confirm="Count both games" />;
}

interface TextFormProps extends Pick<ChangeFormProps, "submit" | "inline"> {
  label: string;
  hint?: string;
  initial?: string;
  change: (text: string) => Change;
  onDone?: () => void;
}

/** A change that needs one line of text. */
export function TextForm({ label, hint, initial = "", change, onDone, ...rest }: TextFormProps) {
  const [text, setText] = useState(initial);
  return (
    <ChangeForm {...rest} change={() => change(text)} onDone={onDone ?? (() => setText(initial))}>
      <Text {...{ label, hint }} required value={text} onChange={setText} />
    </ChangeForm>
  );
}

interface RenameProps {
  name: string;
  hint?: string;
  change: (to: string) => Change;
}

export function Rename({ name, ...rest }: RenameProps) {
  return (
    <Tool deed="Rename" title={`Rename ${name}`}>
      {(close) => (
        <TextForm {...rest} submit="Rename" label="New name" initial={name} onDone={close} />
      )}
    </Tool>
  );
}

interface QuestionProps {
  deed: string;
  title: string;
  change: (confirmed: boolean) => Change;
  /** What will follow. */
  children: ComponentChildren;
}

/** A change that needs only a yes. */
export function Question({ deed, title, change, children }: QuestionProps) {
  return (
    <Tool {...{ deed, title }}>
      {(close) => (
        <ChangeForm submit={deed} change={change} onDone={close}>
          <p>{children}</p>
        </ChangeForm>
      )}
    </Tool>
  );
}

interface ItemProps {
  name: string;
  note?: string;
  /** Its tools. */
  children: ComponentChildren;
}

/** A member, a season or the like, in a list. */
export function Item({ name, note, children }: ItemProps) {
  return (
    <li aria-label={name}>
      <div class="league-lines">
        <bdi>{name}</bdi>
        {note && <small>{note}</small>}
      </div>
      <div class="league-tools">{children}</div>
    </li>
  );
}
