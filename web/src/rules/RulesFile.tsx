import "./rules.css";
import { download } from "../disputes/download";

export function saveRules(title: string, text: string): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "rules";
  download(`${name}.toml`, [text]);
}

export function RulesFile({ text }: { text: string }) {
  return (
    <details>
      <summary>Read the rules file</summary>
      <pre class="rules-text">{text}</pre>
    </details>
  );
}
