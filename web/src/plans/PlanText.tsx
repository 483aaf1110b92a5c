import { useEffect, useId, useRef } from "preact/hooks";
import type { Remark } from "./usePlanning";

interface PlanTextProps {
  text: string;
  remarks: readonly Remark[];
  onChange: (text: string) => void;
}

/**
 * A plain text area. An unseen copy of its lines lies under it, which gives it its height and
 * carries the numbers and the marks.
 */
export function PlanText({ text, remarks, onChange }: PlanTextProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  const id = useId();
  // As a prop, it would be set as a property, for which any text means "on".
  useEffect(() => area.current?.setAttribute("autocorrect", "off"), []);
  const lines = text.split("\n");
  const shown = remarks.filter((each) => each.line <= lines.length);
  const toneOf = (some: readonly Remark[]) =>
    some.some((each) => each.isFault) ? "fault" : some.length ? "note" : "";

  function select(line: number) {
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.current?.focus();
    area.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  }

  return (
    <div>
      <div class="plan-text">
        <div aria-hidden="true">
          {lines.map((line, place) => (
            <div key={place} class={toneOf(shown.filter((each) => each.line === place + 1))}>
              {line || " "}
            </div>
          ))}
        </div>
        <textarea
          ref={area}
          aria-label="Steps, one to a line"
          aria-describedby={id}
          aria-invalid={toneOf(shown) === "fault"}
          placeholder="Type steps, or add them below"
          autocapitalize="none"
          autocomplete="off"
          spellcheck={false}
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </div>
      <ul id={id} class="plan-remarks" aria-label="Remarks" aria-live="polite">
        {shown.map((remark) => (
          <li key={`${remark.line} ${remark.text}`} class={toneOf([remark])}>
            {remark.line ? (
              <button type="button" onClick={() => select(remark.line)}>
                <b>Line {remark.line}:</b> {remark.text}
              </button>
            ) : (
              <p>{remark.text}</p>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
