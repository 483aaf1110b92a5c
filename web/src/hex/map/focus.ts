import { useEffect, useRef, useState } from "preact/hooks";
import { isCramped } from "../../battle/BattleLayout";
import { around, type Box, type Spot } from "../../battle/Chart";
import { DOWN } from "../grid";

const TOO_NEAR_THE_EDGE = 1.4 * DOWN;
const TOO_WIDE = 1.45;
const GLIDE_MS = 450;

function roomy(spots: readonly Spot[]): Box {
  return around(spots, (isCramped() ? 2.6 : 5) * DOWN);
}

function suits(box: Box, spots: readonly Spot[]): boolean {
  const [inner, ideal] = [around(spots, TOO_NEAR_THE_EDGE), roomy(spots)];
  return (
    inner.x >= box.x &&
    inner.y >= box.y &&
    inner.x + inner.width <= box.x + box.width &&
    inner.y + inner.height <= box.y + box.height &&
    Math.max(box.width, box.height) < TOO_WIDE * Math.max(ideal.width, ideal.height)
  );
}

/**
 * A box that holds the spots, or with none the whole map. It stays still until they near its edge
 * or huddle in a corner of it, and then it glides.
 */
export function useSteadyFocus(spots: readonly Spot[], whole: Box): Box {
  const kept = useRef(whole);
  if (!spots.length) kept.current = whole;
  else if (!suits(kept.current, spots)) kept.current = roomy(spots);
  const goal = kept.current;
  const [shown, setShown] = useState(goal);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  useEffect(() => {
    if (isCalm || shown === goal) return;
    const start = performance.now();
    let frame = requestAnimationFrame(function step() {
      const done = (performance.now() - start) / GLIDE_MS;
      if (done >= 1) return setShown(goal);
      const eased = done * done * (3 - 2 * done);
      const mixed = (side: keyof Box) => shown[side] + (goal[side] - shown[side]) * eased;
      setShown({ x: mixed("x"), y: mixed("y"), width: mixed("width"), height: mixed("height") });
      frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [goal, isCalm]);
  return isCalm ? goal : shown;
}
