import { useState } from "preact/hooks";
import type { Member } from "#pb/league";
import { listed } from "../../game/words";
import { Select } from "../../ui/controls";
import { useLeague } from "../league";
import { ChangeForm, Item, Question, Rename, TextForm, Tool } from "./Tool";

export function Members() {
  const { members } = useLeague().about;
  return (
    <section class="card" aria-label="Members">
      <h2>Members</h2>
      <p class="muted">Players become members when you add their games.</p>
      <ul class="league-list">
        {members.map((each) => {
          const into = members.find(({ id }) => id === each.mergedInto);
          return into ? (
            <Merged key={each.id} name={each.name} into={into.name} />
          ) : (
            <Standing key={each.id} member={each} />
          );
        })}
      </ul>
      <TextForm
        inline
        submit="Add"
        label="New member"
        change={(value) => ({ case: "addMember", value })}
      />
    </section>
  );
}

function Merged({ name, into }: { name: string; into: string }) {
  return (
    <Item name={name} note={`Merged into ${into}`}>
      <Question
        deed="Unmerge"
        title={`Part ${name} from ${into}?`}
        change={() => ({ case: "unmerge", value: name })}
      >
        Each will have a record of their own again.
      </Question>
    </Item>
  );
}

function Standing({ member }: { member: Member }) {
  const { members } = useLeague();
  const { name, formerNames } = member;
  return (
    <Item name={name} note={formerNames.length ? `Formerly ${listed(formerNames)}` : ""}>
      <Rename
        name={name}
        hint="Their record stays theirs, and the old name still finds them."
        change={(to) => ({ case: "renameMember", value: { name, to } })}
      />
      {members.length > 1 && (
        <Tool deed="Merge" title={`Merge ${name}`}>
          {(close) => <MergeForm name={name} onDone={close} />}
        </Tool>
      )}
      <Question
        deed="Remove"
        title={`Remove ${name}?`}
        change={() => ({ case: "removeMember", value: name })}
      >
        Only a member who has no games can be removed.
      </Question>
    </Item>
  );
}

function MergeForm({ name, onDone }: { name: string; onDone: () => void }) {
  const others = useLeague().members.filter((each) => each.name !== name);
  const [to, setTo] = useState(others[0]?.name ?? "");
  return (
    <ChangeForm
      submit="Merge"
      change={() => ({ case: "merge", value: { name, to } })}
      onDone={onDone}
    >
      <Select
        label={`${name} is the same person as`}
        hint={`All their games will count for ${to}. You can undo this.`}
        options={others.map((each) => ({ value: each.name, label: each.name }))}
        value={to}
        onChange={setTo}
      />
    </ChangeForm>
  );
}
