import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { league } from "../../api/clients";
import { useAction } from "../../api/hooks";
import { insist } from "../../api/insist";
import { count } from "../../game/words";
import { Button, Text } from "../../ui/controls";
import { Form } from "../../ui/Form";
import { Notice, Refused } from "../../ui/notices";
import { FilePicker } from "../FilePicker";
import { DesignList } from "./DesignList";
import { type Design, systemOf } from "./designs";
import { shelve, unshelve, useShelf } from "./shelf";

interface ShipShelfProps {
  /** The only rule system that is of use here. */
  system?: string;
  /** In place of the button that forgets a design. */
  actions?: (design: Design) => ComponentChildren;
}

/** Reads ship files and share codes, and lists what has been read. */
export function ShipShelf({ system, actions }: ShipShelfProps) {
  const designs = useShelf(system);
  const [shareCode, setShareCode] = useState("");
  const [last, setLast] = useState<{ found: Design[]; notices: string[] }>();
  async function read(file: Uint8Array) {
    setLast(undefined);
    const answer = await insist((options) => league.readShipFile({ file }, options));
    const found = [...answer.hexDesigns, ...answer.thrustDesigns];
    shelve(found);
    setLast({ found, notices: answer.notices });
  }
  const upload = useAction(read);
  const misfit = system && last?.found.some((each) => systemOf(each) !== system);
  const forget = (design: Design) => (
    <Button kind="quiet" label={`Forget ${design.name}`} onClick={() => unshelve(design)}>
      Forget
    </Button>
  );
  return (
    <>
      <FilePicker label="Choose a ship file" onPick={(file) => upload.run(file.bytes)} />
      <Refused refusal={upload.refusal} />
      {system !== "hex" && (
        <Form
          inline
          submit="Read"
          act={() => read(new TextEncoder().encode(shareCode)).then(() => setShareCode(""))}
        >
          <Text
            label="Or a Full Thrust share code"
            required
            value={shareCode}
            onChange={setShareCode}
          />
        </Form>
      )}
      {last && (
        <Notice tone={misfit || last.notices.length ? "warning" : "good"}>
          Read {count(last.found.length, "design")}.
          {misfit && " This game is played by other rules, so it cannot use that file."}
          {last.notices.length > 0 && (
            <ul>
              {last.notices.map((notice) => (
                <li key={notice}>{notice}</li>
              ))}
            </ul>
          )}
        </Notice>
      )}
      {designs.length > 0 && <DesignList designs={designs} actions={actions ?? forget} />}
    </>
  );
}
