import { download } from "../disputes/download";
import type { Findings } from "./findings";
import type { Checking } from "./useCheck";
import "./answer.css";

export function Answers({ checking }: { checking?: Checking }) {
  if (typeof checking === "number") {
    return <progress class="checking" aria-label="Checking" value={checking} />;
  }
  return checking?.map((each) => <Answer key={each} findings={each} />);
}

function toneOf({ verdict, problems }: Findings): string {
  if (verdict === "sound") return problems?.length ? "warning" : "good";
  return verdict === "unsound" || verdict === "proved" ? "bad" : "warning";
}

function Answer({ findings }: { findings: Findings }) {
  const { verdict, event, headline, standings, contradictions } = findings;
  const tone = toneOf(findings);
  return (
    <div class="answer stack" data-verdict={verdict} data-event={event}>
      <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
        <b>{headline}</b>
        <Sentences all={findings.problems} />
      </div>
      {contradictions?.map(({ name, text }) => (
        <div key={text} class="row">
          <button type="button" class="primary" onClick={() => download(name, [text])}>
            Download the proof
          </button>
          <small>The server signed both histories. This small file shows that to anybody.</small>
        </div>
      ))}
      {!!standings?.length && (
        <dl aria-label="Totals">
          {standings.map(([name, points]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{points}</dd>
            </div>
          ))}
        </dl>
      )}
      <Sentences title="What is proved" all={findings.proved} />
      <Sentences title="Who signed" all={findings.signers} />
      <Sentences title="What was not checked" all={findings.unchecked} />
    </div>
  );
}

export function Sentences({ title, all = [] }: { title?: string; all?: string[] }) {
  if (!all.length) return null;
  return (
    <div class="sentences">
      {title && <h3>{title}</h3>}
      <ul>
        {all.map((each) => (
          <li key={each}>{each}</li>
        ))}
      </ul>
    </div>
  );
}
