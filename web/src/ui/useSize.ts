import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A ref for an element, and its size and the size of its type, in pixels. */
export function useSize<Frame extends HTMLElement>() {
  const frame = useRef<Frame>(null);
  const [size, setSize] = useState({ width: 600, height: 300, em: 14 });
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      setSize({ width: element.clientWidth, height: element.clientHeight, em });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [frame, size] as const;
}
