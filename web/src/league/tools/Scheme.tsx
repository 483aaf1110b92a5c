import { useState } from "preact/hooks";
import type { Season } from "#pb/league";
import { Act, Text } from "../../ui/controls";
import { send } from "../commands";
import { useLeague } from "../league";
import { ChangeForm } from "./Tool";

const PARTS = [
  ["playing", "For playing", ""],
  ["win", "For a win", ""],
  ["share", "Share", "For beating everybody, and in proportion for fewer."],
  ["eachBeaten", "For each one beaten", ""],
] as const;

/** The league's scheme of points, or a season's own. */
export function SchemeForm({ season, onDone }: { season?: Season; onDone: () => void }) {
  const league = useLeague();
  const { playing, win, share, eachBeaten, places } = season?.scheme ?? league.about.scheme ?? {};
  const [parts, setParts] = useState({ playing, win, share, eachBeaten });
  const [byPlace, setByPlace] = useState(places?.join(" ") ?? "");
  const scheme = { ...parts, places: byPlace.split(/[\s,]+/).filter(Boolean) };
  const scope = { season: season?.name };
  return (
    <>
      <ChangeForm
        submit="Save the scheme"
        change={() => ({ case: "setScheme", value: { ...scope, scheme } })}
        onDone={onDone}
      >
        <p class="muted">A game is worth the sum of these. Past games are counted again.</p>
        <div class="columns league-pair">
          {PARTS.map(([part, label, hint]) => (
            <Text
              key={part}
              {...{ label, hint }}
              placeholder="0"
              inputMode="decimal"
              value={parts[part] ?? ""}
              onChange={(typed) => setParts({ ...parts, [part]: typed })}
            />
          ))}
        </div>
        <Text
          label="By place"
          hint="For first, second and so on, such as 5 3 1."
          value={byPlace}
          onChange={setByPlace}
        />
      </ChangeForm>
      <Act
        kind="quiet"
        act={() => send(league.id, { case: "setScheme", value: scope }).then(onDone)}
      >
        {season ? "Use the league's scheme" : "Use the default scheme"}
      </Act>
    </>
  );
}
