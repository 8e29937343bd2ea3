/** The csTimer export that is open. It is too large for the tab's storage, so a reload drops it. */
import type { Session } from "../transport/reviews";

let sessions = $state.raw<Session[]>([]);

export const exported = () => sessions;
export const keepExport = (opened: Session[]) => void (sessions = opened);
