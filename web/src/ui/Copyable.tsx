import { useRef, useState } from "preact/hooks";
import { Button, Field } from "./controls";

export function Copyable({ text, label = "Link" }: { text: string; label?: string }) {
  const input = useRef<HTMLInputElement>(null);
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
    setOutcome(copied ? "Copied." : "The link is selected. Copy it by hand.");
  }
  return (
    <div>
      <div class="row one-field">
        <Field label={label}>{(tie) => <input {...tie} ref={input} readOnly value={text} />}</Field>
        <Button onClick={copy}>Copy</Button>
      </div>
      <small role="status">{outcome}</small>
    </div>
  );
}
