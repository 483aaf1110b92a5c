import { equals, toJsonString } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { type HouseRules, HouseRulesSchema } from "#pb/house_rules";
import type { ScenarioInfo } from "#pb/league_service";
import { league } from "../../api/clients";
import { useQuery } from "../../api/hooks";
import { forget, useKept } from "../../api/kept";
import { utf8 } from "../../proof/bytes";
import { Button, Text } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Loading, Refused } from "../../ui/notices";
import { saveRules } from "../RulesFile";
import { Awards } from "./Awards";
import { blankRules, type Drafting, draftKey, faultAt } from "./draft";
import { Happenings, isBlank } from "./Happenings";
import { Play, Values } from "./Numbers";
import { Gist, Sample } from "./Sample";
import { SizeTable } from "./SizeTable";

const TYPING_MS = 250;

interface EditorProps {
  base: ScenarioInfo;
  /** That, or that under some file. */
  start: ScenarioInfo;
  onDone: (made: ScenarioInfo) => void;
  onClose: () => void;
}

export function Editor(props: EditorProps) {
  const { base, start, onClose } = props;
  const { value: original, refusal } = useQuery(
    async (options) => {
      const given = { case: "file" as const, value: utf8(start.rules) };
      return start.rules ? (await league.readRules({ given }, options)).rules : blankRules(base);
    },
    [start.rules],
  );
  return (
    <Dialog title="Change the rules" onClose={onClose}>
      <Refused refusal={refusal} />
      {original ? <RulesForm {...props} original={original} /> : !refusal && <Loading />}
    </Dialog>
  );
}

/** The server writes the file, checks it and scores the sample, whenever anything changes. */
function RulesForm({ base, start, original, onDone }: EditorProps & { original: HouseRules }) {
  const key = draftKey(start);
  const [rules, setRules] = useKept(key, original, HouseRulesSchema);
  const [attempt, setAttempt] = useState(0);
  const meant = { ...rules, happenings: rules.happenings.filter((each) => !isBlank(each)) };
  const isEdited = !equals(HouseRulesSchema, meant, original);
  // A file that is not edited stays as it was written, comments and all.
  const given =
    start.rules && !isEdited
      ? { case: "file" as const, value: utf8(start.rules) }
      : { case: "rules" as const, value: meant };
  const tried = useQuery(
    (options) => league.readRules({ given, withSample: true }, options),
    [toJsonString(HouseRulesSchema, meant)],
    isEdited ? TYPING_MS : 0,
  );
  const { problems = [], outline, scenario } = tried.value ?? {};
  const made = tried.isCurrent ? scenario : undefined;
  const change = (to: Partial<HouseRules>) => setRules((last) => ({ ...last, ...to }));
  const drafting: Drafting = { rules, change, base, outline, problems };
  function startAgain() {
    forget(key);
    setAttempt(attempt + 1);
  }
  function use() {
    forget(key);
    if (made) onDone(made);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps Enter from a form around it.
    <div
      class="rules-editor"
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
        event.preventDefault();
        event.target.blur();
      }}
    >
      <div class="stack" key={attempt}>
        <Text
          label="Name of these rules"
          hint={`Based on: ${base.title}`}
          fault={faultAt(problems, "name")}
          value={rules.name}
          onChange={(name) => change({ name })}
        />
        <Values {...drafting} />
        <Happenings {...drafting} />
        <Awards {...drafting} />
        <div>
          <Play {...drafting} />
          <SizeTable {...drafting} />
        </div>
      </div>
      <div class="stack rules-beside">
        <Refused refusal={tried.refusal} />
        {tried.value && <Sample answer={tried.value} isCurrent={tried.isCurrent} />}
        <div class="row rules-ways">
          <Button disabled={!made} onClick={() => made && saveRules(made.title, made.rules)}>
            Save the file
          </Button>
          <Button kind="quiet" disabled={rules === original} onClick={startAgain}>
            Undo my changes
          </Button>
        </div>
        {isEdited && /^\s*#/m.test(start.rules) && (
          <small>The form writes the file afresh, without its comments.</small>
        )}
      </div>
      <div class="confirm-foot">
        <Gist answer={tried.value} />
        <Button kind="primary" disabled={!made} onClick={use}>
          Use these rules
        </Button>
      </div>
    </div>
  );
}
