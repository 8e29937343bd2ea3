/** Whether a key is meant for the page as a whole, and not for a field or for the browser. */
export const isForPage = (event: KeyboardEvent) =>
  !(event.ctrlKey || event.metaKey || event.altKey) && isOutsideFields(event);

export const isUndo = (event: KeyboardEvent) =>
  (event.ctrlKey || event.metaKey) && event.key === "z" && isOutsideFields(event);

const isOutsideFields = ({ target, defaultPrevented }: KeyboardEvent) =>
  !defaultPrevented && !(target as Element).closest?.("input, textarea, select");

/** Each arrow key as a step right and a step down. */
export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
