import type { ComponentChildren } from "preact";
import { useServer } from "../home/hooks";
import { link } from "../route";
import { Copyable } from "../ui/Copyable";
import { Loading, Notice } from "../ui/notices";
import { QrCode } from "./QrCode";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

/** A code, as something to scan, to send or to read out. */
export function Invitation({ code }: { code: string }) {
  return (
    <SharedPage to={link(["join", code])}>
      <p>
        <small>Or type this code on the home page</small>
        <code class="hosting-code">{code}</code>
      </p>
    </SharedPage>
  );
}

/** A page of ours, at the address by which other devices find it. */
export function SharedPage({ to, children }: { to: string; children?: ComponentChildren }) {
  const server = useServer();
  if (!server.isCurrent) return <Loading />;
  const address = new URL(to, server.value?.publicUrl || location.href);
  return (
    <>
      <div class="hosting-invitation">
        <QrCode text={address.href} />
        <div class="stack">
          <Copyable key={to} text={address.href} />
          {children}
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
