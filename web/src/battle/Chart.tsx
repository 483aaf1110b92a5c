import "./chart.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Spot {
  x: number;
  y: number;
}

export interface Box extends Spot {
  width: number;
  height: number;
}

interface Camera extends Spot {
  /** Pixels to a unit of the map. */
  scale: number;
}

interface ChartProps {
  label: string;
  /** What is kept in sight until the user takes over. As in SVG, y grows downward. */
  focus: Box;
  /** The least and the most pixels to a unit. */
  scales: [number, number];
  /** A tap that was not a drag. Things on the map can have handlers of their own instead. */
  onTap?: (spot: Spot) => void;
  /** More buttons, for the strip beside the map. */
  tools?: ComponentChildren;
  /** When this changes, the user's panning and zooming are forgotten. */
  view?: unknown;
  /** Given what is in sight, and the size of a pixel, both in the map's units. */
  children: (inSight: Box, pixel: number) => ComponentChildren;
}

const DRAG_PIXELS = 6;
const KEYS: Record<string, [number, number, number]> = {
  ArrowLeft: [60, 0, 1],
  ArrowRight: [-60, 0, 1],
  ArrowUp: [0, 60, 1],
  ArrowDown: [0, -60, 1],
  "+": [0, 0, 1.4],
  "=": [0, 0, 1.4],
  "-": [0, 0, 1 / 1.4],
};

/** A map to pan and zoom, by mouse, finger or keyboard. */
export function Chart({ label, focus, scales, onTap, tools, view, children }: ChartProps) {
  const frame = useRef<HTMLDivElement>(null);
  const pointers = useRef(new Map<number, Spot>());
  const dragged = useRef(0);
  const [size, setSize] = useState({ width: 600, height: 400 });
  const [chosen, setChosen] = useState<Camera>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([seen]) => seen && setSize(seen.contentRect));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => setChosen(undefined), [view]);

  const limited = (scale: number) => Math.max(scales[0], Math.min(scales[1], scale));
  const fitted: Camera = {
    x: focus.x + focus.width / 2,
    y: focus.y + focus.height / 2,
    scale: limited(Math.min(size.width / focus.width, size.height / focus.height)),
  };
  const camera = chosen ?? fitted;
  const [width, height] = [size.width / camera.scale, size.height / camera.scale];
  const inSight = { x: camera.x - width / 2, y: camera.y - height / 2, width, height };

  /** In pixels from the middle. */
  function offset(event: MouseEvent): Spot {
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    return { x: event.clientX - left - size.width / 2, y: event.clientY - top - size.height / 2 };
  }

  function move(right: number, down: number, zoom: number, about: Spot = { x: 0, y: 0 }) {
    setChosen((was = fitted) => {
      const scale = limited(was.scale * zoom);
      return {
        x: was.x + (about.x - right) / was.scale - about.x / scale,
        y: was.y + (about.y - down) / was.scale - about.y / scale,
        scale,
      };
    });
  }

  function drag(event: PointerEvent) {
    const was = pointers.current.get(event.pointerId);
    if (!was) return;
    const now = offset(event);
    const other = [...pointers.current].find(([id]) => id !== event.pointerId)?.[1];
    pointers.current.set(event.pointerId, now);
    dragged.current += apart(was, now);
    if (dragged.current < DRAG_PIXELS) return;
    frame.current?.setPointerCapture(event.pointerId);
    if (other) move(0, 0, apart(now, other) / Math.max(apart(was, other), 1), other);
    else move(now.x - was.x, now.y - was.y, 1);
  }

  return (
    <div class="chart-frame">
      <div class="chart">
        <div
          ref={frame}
          role="application"
          aria-label={`${label}. Arrow keys pan, and plus and minus zoom.`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that its label names.
          tabIndex={0}
          onPointerDown={(event) => {
            if (event.isPrimary) pointers.current.clear();
            if (event.isPrimary) dragged.current = 0;
            pointers.current.set(event.pointerId, offset(event));
          }}
          onPointerMove={drag}
          onPointerUp={(event) => pointers.current.delete(event.pointerId)}
          onPointerCancel={(event) => pointers.current.delete(event.pointerId)}
          onClickCapture={(event) => dragged.current >= DRAG_PIXELS && event.stopPropagation()}
          onClick={(event) => {
            const { x, y } = offset(event);
            onTap?.({ x: camera.x + x / camera.scale, y: camera.y + y / camera.scale });
          }}
          onWheel={(event) => {
            event.preventDefault();
            move(0, 0, Math.exp(-event.deltaY / 400), offset(event));
          }}
          onKeyDown={(event) => {
            const step = event.ctrlKey || event.metaKey ? undefined : KEYS[event.key];
            if (!step) return;
            event.preventDefault();
            move(...step);
          }}
        >
          {/* biome-ignore lint/a11y/noSvgWithoutTitle: its frame has the label. */}
          <svg viewBox={`${inSight.x} ${inSight.y} ${width} ${height}`}>
            {children(inSight, 1 / camera.scale)}
          </svg>
        </div>
      </div>
      <div class="chart-tools">
        {tools}
        <button type="button" disabled={!chosen} onClick={() => setChosen(undefined)}>
          Fit
        </button>
        <button
          type="button"
          class="chart-zoom"
          aria-label="Zoom in"
          onClick={() => move(0, 0, 1.5)}
        >
          +
        </button>
        <button
          type="button"
          class="chart-zoom"
          aria-label="Zoom out"
          onClick={() => move(0, 0, 1 / 1.5)}
        >
          −
        </button>
      </div>
    </div>
  );
}

export function apart(one: Spot, other: Spot): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** The box that holds some spots, with a margin all round. */
export function around(spots: readonly Spot[], margin: number): Box {
  const [xs, ys] = [spots.map((spot) => spot.x), spots.map((spot) => spot.y)];
  const [x, y] = spots.length ? [Math.min(...xs), Math.min(...ys)] : [0, 0];
  const [width, height] = [Math.max(x, ...xs) - x, Math.max(y, ...ys) - y];
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
