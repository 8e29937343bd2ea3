/**
 * A visit is the work done on one page since a link to it was opened. The tab keeps the state of
 * each, so that Back returns to the work on an earlier link, and a reload keeps Undo.
 */
import type { Page } from "./links";

/** Change it with the shape of any page's state. A tab then starts again from its address. */
const KEY = "unshuffle-visits-4";
const MOST_KEPT = 30;

/** `revision` is that of the address when this state was kept. */
export type Visit = { id: string; page: Page; state: unknown; revision: number };

function recall(): Visit[] {
  try {
    return JSON.parse(sessionStorage[KEY]);
  } catch {
    return [];
  }
}

/** The most recent is last. */
let visits = recall();

export const visitById = (id?: string) => visits.find((visit) => visit.id === id);
export const lastVisitTo = (page: Page) => visits.findLast((visit) => visit.page === page);

export function keepVisit(visit: Visit) {
  visits = [...visits.filter(({ id }) => id !== visit.id).slice(1 - MOST_KEPT), visit];
}

export const lastRevision = () => Math.max(0, ...visits.map(({ revision }) => revision));

export function saveVisits() {
  try {
    // If the new states don't fit, the address is truer than the old ones.
    sessionStorage.removeItem(KEY);
    sessionStorage[KEY] = JSON.stringify(visits);
  } catch {
    // A browser that refuses storage still has the address.
  }
}

// A phone may discard a hidden tab without a `pagehide`.
addEventListener("pagehide", saveVisits);
addEventListener("visibilitychange", saveVisits);
