/**
 * Shows and focuses the button that led to the screen that was just left. It waits a frame, or the
 * browser's own scroll restoration after Back would undo this scroll.
 */
export function returnTo(button: HTMLElement) {
  const frame = requestAnimationFrame(() => {
    button.scrollIntoView({ block: "center" });
    button.focus({ preventScroll: true });
  });
  return () => cancelAnimationFrame(frame);
}
