/** Which keys are meant for the page as a whole, and not for a control or for the browser. */

/** Each arrow key as a step right and a step down. */
export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A control keeps the focus after a click, but only someone who came by Tab means to type in it. */
let isTabbing = false;
addEventListener("pointerdown", () => (isTabbing = false), true);
addEventListener("keydown", ({ key }) => (isTabbing ||= key === "Tab"), true);

const isIn = ({ target }: KeyboardEvent, controls: string) =>
  !!(target as Element).closest?.(controls);

const isTaken = (event: KeyboardEvent) => event.defaultPrevented || isIn(event, "textarea, dialog");

function isForControl(event: KeyboardEvent) {
  // A menu is worked by Up and Down, which leaves Left and Right to the page.
  if (isIn(event, "select")) return isTabbing && !ARROWS[event.key]?.[0];
  return isTabbing && isIn(event, "input") && event.key in ARROWS;
}

export const isForPage = (event: KeyboardEvent) =>
  !(event.ctrlKey || event.metaKey || event.altKey || isTaken(event) || isForControl(event));

export const isUndo = (event: KeyboardEvent) =>
  (event.ctrlKey || event.metaKey) && event.key === "z" && !isTaken(event);
