/** The verifier as a page of its own. build.js puts all of it into one file. */

import { render } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import "./page.css";
import { Answers } from "./Answer";
import type { GivenFile } from "./findings";
import { useCheck } from "./useCheck";

/** The text of the bundled worker.ts. */
declare const WORKER: string;

const SCRIPT = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

function Verifier() {
  const [files, setFiles] = useState<GivenFile[]>([]);
  const [key, setKey] = useState("");
  const [unread, setUnread] = useState("");
  const given = useMemo(() => (files.length ? { files, key } : undefined), [files, key]);
  const checking = useCheck(SCRIPT, given);

  async function add(chosen: File[]) {
    const read = async (file: File) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    try {
      const added = await Promise.all(chosen.map(read));
      const isKept = ({ name }: GivenFile) => added.every((each) => each.name !== name);
      setFiles((earlier) => [...earlier.filter(isKept), ...added]);
      setUnread("");
    } catch {
      setUnread("That could not be read. Choose files, and not a folder.");
    }
  }
  useLayoutEffect(() => {
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      add([...event.dataTransfer.files]);
    };
  }, []);

  return (
    <main class="page narrow">
      <h1>Check a Starledger game</h1>
      <p class="muted">This page needs no server, and sends nothing anywhere.</p>
      <div class="card drop">
        <p>
          Drop an exported game here, with any heads that you saved. Or drop a proof that a server
          contradicted itself.
        </p>
        <label class="button primary">
          Choose files
          <input
            class="unseen"
            type="file"
            multiple
            onChange={({ currentTarget: input }) => {
              add([...(input.files ?? [])]);
              input.value = "";
            }}
          />
        </label>
      </div>
      {unread && (
        <p class="notice warning" role="alert">
          {unread}
        </p>
      )}
      {files.length > 0 && (
        <div>
          {files.map((file) => (
            <div key={file} class="row spread given">
              {file.name}
              <button
                type="button"
                class="quiet"
                aria-label={`Remove ${file.name}`}
                onClick={() => setFiles((all) => all.filter((each) => each !== file))}
              >
                Remove
              </button>
            </div>
          ))}
        </div>
      )}
      <div class="field">
        <label for="key">The server's key, if you know it</label>
        <input
          id="key"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setKey(event.currentTarget.value)}
        />
      </div>
      {checking !== undefined && (
        <section class="card" aria-label="Answer">
          <Answers checking={checking} />
        </section>
      )}
    </main>
  );
}

render(<Verifier />, document.body);
