import type { ComponentChildren } from "preact";

export function Masthead({ children }: { children?: ComponentChildren }) {
  return (
    <header class="masthead">
      <a class="brand" href="#/" aria-label="Starledger home">
        <img src="icon.svg" alt="" width="32" height="32" />
        <span>Starledger</span>
      </a>
      {children}
    </header>
  );
}
