import { useServer } from "../home/hooks";
import { link } from "../route";
import { Copyable } from "../ui/Copyable";
import { Loading, Notice } from "../ui/notices";
import { QrCode } from "./QrCode";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

/** A code, as something to scan, to send or to read out. */
export function Invitation({ code }: { code: string }) {
  const server = useServer();
  if (!server.isCurrent) return <Loading />;
  const address = new URL(link(["join", code]), server.value?.publicUrl || location.href);
  return (
    <>
      <div class="hosting-invitation">
        <QrCode text={address.href} />
        <div class="stack">
          <Copyable key={code} text={address.href} />
          <p>
            <small>Or type this code on the home page</small>
            <code class="hosting-code">{code}</code>
          </p>
        </div>
      </div>
      {LOOPBACK.test(address.hostname) && (
        <Notice tone="warning">
          This link works only on this computer. For phones, start the server with{" "}
          <code>starledger serve --lan</code>.
        </Notice>
      )}
    </>
  );
}
