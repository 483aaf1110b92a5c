/** Runs one check, away from the page's thread. */

import { check } from "./check";
import type { Given } from "./findings";

addEventListener("message", ({ data }: MessageEvent<Given>) => {
  let told = 0;
  function progress(fraction: number) {
    if (fraction - told < 0.02) return;
    told = fraction;
    postMessage(fraction);
  }
  postMessage(check(data, progress));
});
