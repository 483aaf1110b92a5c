/** Who can read a league, and who can change it. */

import { useState } from "preact/hooks";
import type { LeagueCode } from "#pb/league";
import { SharedPage } from "../../hosting/Invitation";
import { Text } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { knownCode, send } from "../commands";
import { useLeague } from "../league";
import { invitationLink, leagueLink } from "../links";
import { Item, Question, Tool } from "./Tool";

export function Links() {
  const links = useLeague().about.codes.filter((each) => each.readOnly);
  return (
    <section class="card" aria-label="Read-only links">
      <h2>Read-only links</h2>
      <p class="muted">
        Whoever has one can see the table, the results and the history. They need no key.
      </p>
      <ul class="league-list">
        {links.map((each) => (
          <Code key={each.id} code={each} />
        ))}
      </ul>
      <Issue readOnly submit="Make a link" label="Label (optional)" />
    </section>
  );
}

export function Organisers() {
  const { organisers, codes, me } = useLeague().about;
  return (
    <section class="card" aria-label="Organisers">
      <h2>Organisers</h2>
      <p class="muted">
        Each can change anything. Invite a second device of your own too, in case you lose this one.
      </p>
      <ul class="league-list">
        {organisers.map(({ id, name }) => (
          <Item key={id} name={name} note={id === me?.id ? "You" : ""}>
            <Revoke id={id} name={name}>
              {id === me?.id ? "You" : "They"} will need a new invitation to come back.
            </Revoke>
          </Item>
        ))}
        {codes.map((each) => !each.readOnly && <Code key={each.id} code={each} />)}
      </ul>
      <Issue readOnly={false} submit="Invite" label="New organiser" />
    </section>
  );
}

function Issue({ readOnly, submit, label }: { readOnly: boolean; submit: string; label: string }) {
  const { id } = useLeague();
  const [typed, setTyped] = useState("");
  const [made, setMade] = useState<number>();
  async function issue() {
    const receipt = await send(id, { case: "issue", value: { readOnly, label: typed } });
    setMade(receipt?.entries[0]?.number);
    setTyped("");
  }
  return (
    <>
      <Form inline submit={submit} act={issue}>
        <Text label={label} value={typed} onChange={setTyped} />
      </Form>
      {made && (
        <Dialog title={titleOf(readOnly)} onClose={() => setMade(undefined)}>
          <Shared readOnly={readOnly} code={knownCode(id, made)} />
        </Dialog>
      )}
    </>
  );
}

function titleOf(readOnly: boolean): string {
  return readOnly ? "Read-only link" : "Invitation";
}

function Code({ code: { id, label, readOnly } }: { code: LeagueCode }) {
  const code = knownCode(useLeague().id, id);
  const name = label || `${titleOf(readOnly)} ${id}`;
  const notes = [!readOnly && "Not taken up yet", !code && "Made on another device"];
  return (
    <Item name={name} note={notes.filter(Boolean).join(" · ")}>
      {code && (
        <Tool deed="Show" title={titleOf(readOnly)}>
          {() => <Shared {...{ readOnly, code }} />}
        </Tool>
      )}
      <Revoke id={id} name={name}>
        It will stop working, for everybody who has it.
      </Revoke>
    </Item>
  );
}

function Shared({ readOnly, code }: { readOnly: boolean; code: string }) {
  const { id } = useLeague();
  if (readOnly) return <SharedPage to={leagueLink(id, code)} />;
  return (
    <SharedPage to={invitationLink(code)}>
      <p>
        <small>
          It works once. The code is for the Leagues page, or <code>starledger league join</code>
        </small>
        <code class="hosting-code">{code}</code>
      </p>
    </SharedPage>
  );
}

function Revoke({ id, name, children }: { id: number; name: string; children: string | string[] }) {
  return (
    <Question
      deed="Revoke"
      title={`Revoke ${name}?`}
      change={() => ({ case: "revoke", value: id })}
    >
      {children}
    </Question>
  );
}
