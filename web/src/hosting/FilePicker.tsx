import { useState } from "preact/hooks";
import { randomId } from "../api/clients";
import { Notice } from "../ui/notices";

const MOST_MIB = 64;

export interface Picked {
  /** New for each pick, and fit for the id of a request that stores the file. */
  id: string;
  name: string;
  bytes: Uint8Array;
}

interface FilePickerProps {
  label: string;
  chosen?: Picked;
  onPick: (file: Picked) => void;
}

export function FilePicker({ label, chosen, onPick }: FilePickerProps) {
  const [fault, setFault] = useState("");
  async function read(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    if (!file.size) setFault(`${file.name} is empty.`);
    else if (file.size > MOST_MIB * 2 ** 20) setFault(`${file.name} is over ${MOST_MIB} MiB.`);
    else {
      const buffer = await file.arrayBuffer().catch(() => undefined);
      setFault(buffer ? "" : `${file.name} cannot be read.`);
      if (buffer) onPick({ id: randomId(), name: file.name, bytes: new Uint8Array(buffer) });
    }
    // So that the same file can be picked again, once it is mended.
    input.value = "";
  }
  return (
    <div class="row">
      <label class="button hosting-file">
        {label}
        <input type="file" class="unseen" onChange={(event) => read(event.currentTarget)} />
      </label>
      {chosen && <bdi class="muted hosting-wrap">{chosen.name}</bdi>}
      {fault && <Notice tone="bad">{fault}</Notice>}
    </div>
  );
}
