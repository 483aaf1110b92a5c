import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Field } from "./controls";

interface CopyableProps {
  text: string;
  label?: string;
  /** For a text that has more than one: how many to show. */
  lines?: number;
  /** Other things to do with it. */
  children?: ComponentChildren;
}

export function Copyable({ text, label = "Link", lines, children }: CopyableProps) {
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy() {
    input.current?.select();
    // Over plain HTTP there is no `navigator.clipboard`.
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    setOutcome(copied ? "Copied." : "It is selected. Copy it by hand.");
  }
  return (
    <div>
      <div class={lines ? "row many-lines" : "row one-field"}>
        <Field label={label}>
          {(tie) =>
            lines ? (
              <textarea {...tie} ref={input} readOnly rows={lines} value={text} />
            ) : (
              <input {...tie} ref={input} readOnly value={text} />
            )
          }
        </Field>
        <Button onClick={copy}>Copy</Button>
        {children}
      </div>
      <small role="status">{outcome}</small>
    </div>
  );
}
