import { useState } from "preact/hooks";
import { Markup } from "#pb/data_service";
import { data, league } from "../api/clients";
import { useQuery } from "../api/hooks";
import { download } from "../disputes/download";
import { useSession } from "../game/session";
import { Copyable } from "../ui/Copyable";
import { Button, Chips } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Loading, Refused } from "../ui/notices";

const MARKUPS = [
  { value: Markup.MARKDOWN, label: "Markdown" },
  { value: Markup.BBCODE, label: "BBCode" },
  { value: Markup.HTML, label: "Web page" },
];

export function BattleReport({ onClose }: { onClose: () => void }) {
  const { id } = useSession();
  const [markup, setMarkup] = useState(Markup.MARKDOWN);
  const { value, refusal, isCurrent } = useQuery(
    async (options) => {
      const site = (await league.getServer({}, options)).publicUrl || location.origin;
      return data.getBattleReport({ gameId: id, markup, site }, options);
    },
    [markup],
  );
  return (
    <Dialog title="Battle report" onClose={onClose}>
      <Chips label="Write it as" options={MARKUPS} chosen={markup} onToggle={setMarkup} />
      <Refused refusal={refusal} />
      {value && isCurrent ? (
        <Copyable label="Report" text={value.text} lines={12}>
          <Button onClick={() => download(value.fileName, [value.text])}>Download</Button>
        </Copyable>
      ) : (
        !refusal && <Loading />
      )}
    </Dialog>
  );
}
