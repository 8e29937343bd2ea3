/** Frames come too fast, and differ too much by chance, for each one's words to be read. */

/** Gives what to show for a stream of values: the commonest lately, for `pace` ms at least. */
export function steadied<T>(pace: number) {
  let shown: { value: T; since: number } | undefined;
  let recent: { value: T; key: string; time: number }[] = [];

  return (value: T, time: number, isUrgent = false): T => {
    const earlier = isUrgent ? [] : recent.filter((each) => each.time > time - pace);
    recent = [...earlier, { value, key: JSON.stringify(value), time }];
    if (shown && !isUrgent && time < shown.since + pace) return shown.value;
    const votes = (key: string) => recent.filter((each) => each.key === key).length;
    const commonest = recent.reduce((kept, each) =>
      votes(each.key) >= votes(kept.key) ? each : kept,
    );
    // What is shown stays unless it is clearly outvoted, or two values would take turns.
    if (!shown || votes(commonest.key) > 2 * votes(JSON.stringify(shown.value))) {
      shown = { value: commonest.value, since: time };
    }
    return shown.value;
  };
}
