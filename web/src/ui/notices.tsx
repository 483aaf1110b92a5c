import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { reachable } from "../api/insist";
import type { Refusal } from "../api/refusal";

interface NoticeProps {
  tone?: "plain" | "good" | "warning" | "bad";
  children: ComponentChildren;
}

export function Notice({ tone = "plain", children }: NoticeProps) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** Put it beside what caused it. With no refusal it shows nothing. */
export function Refused({ refusal }: { refusal?: Refusal }) {
  useLayoutEffect(() => refusal?.onShown?.(), [refusal]);
  if (!refusal) return null;
  const problems = refusal.problems.filter((each) => each.message !== refusal.message);
  return (
    <Notice tone={refusal.reason === "UNCONFIRMED" ? "warning" : "bad"}>
      {refusal.message}
      {refusal.rule && <small> Rule: {refusal.rule}</small>}
      {problems.length > 0 && (
        <ul>
          {problems.map((problem) => (
            <li key={problem}>
              {problem.row > 0 && `Row ${problem.row}: `}
              {problem.message}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}

export function Loading() {
  return (
    <p class="loading" role="status">
      {reachable.value ? "Loading…" : "This will appear when the server is back."}
    </p>
  );
}

/** Where a list would be. */
export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}
