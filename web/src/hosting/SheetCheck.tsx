import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "#pb/errors";
import type { CheckSheetRequestSchema } from "#pb/game_service";
import type { Receipt } from "#pb/views";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { count } from "../game/words";
import { Button } from "../ui/controls";
import { Loading, Notice, Refused } from "../ui/notices";

const ROWS_AT_ONCE = 200;

interface SheetCheckProps {
  request: MessageInitShape<typeof CheckSheetRequestSchema>;
  /** A dry run of the import, for its notices. */
  tryOut: (options: CallOptions) => Promise<{ receipt?: Receipt }>;
  /** Shown for a good sheet. */
  children: ComponentChildren;
}

/** It checks once, so give it a new key for each file. */
export function SheetCheck({ request, tryOut, children }: SheetCheckProps) {
  const { value, refusal } = useQuery(async (options) => {
    const { problems } = await games.checkSheet(request, options);
    const warnings = problems.length ? [] : (await tryOut(options)).receipt?.warnings;
    return { problems, warnings: warnings ?? [] };
  }, []);
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  if (value.problems.length) return <Problems problems={value.problems} />;
  return (
    <>
      <Notice tone={value.warnings.length ? "warning" : "good"}>
        {["Every row is good.", ...value.warnings].join(" ")}
      </Notice>
      {children}
    </>
  );
}

function Problems({ problems }: { problems: Problem[] }) {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  return (
    <>
      <Notice tone="bad">
        The sheet has {count(problems.length, "problem")}, so none of it was taken. Mend it, and
        choose it again.
      </Notice>
      <table class="hosting-problems">
        <thead>
          <tr>
            <th scope="col">Row</th>
            <th scope="col">Problem</th>
          </tr>
        </thead>
        <tbody>
          {problems.slice(0, shown).map((problem) => (
            <tr key={problem}>
              <th scope="row">{problem.row || "All"}</th>
              <td class="hosting-wrap">
                {problem.message}{" "}
                {problem.row > 0 && problem.field && (
                  <small class="hosting-line">Column: {problem.field}</small>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown < problems.length && (
        <Button onClick={() => setShown(shown + ROWS_AT_ONCE)}>Show more problems</Button>
      )}
    </>
  );
}
