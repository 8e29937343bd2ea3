/** Keeps the address and the browser's history true to the open page's state. */
import { OVERLAYS, PAGES, readLink, SCREENS, writeLink, type Page, type Place } from "./links";
import { pages } from "./pages";
import { keepVisit, lastRevision, lastVisitTo, saveVisits, visitById } from "./visits";

/** Safari refuses 100 changes of address in 30 s. So after a burst, they come with a pause. */
const [BURST, WINDOW, PAUSE] = [30, 30_000, 500];
/** Milliseconds after which `history.back()` is taken to have had nowhere to go. */
const BACK_TIMEOUT = 1000;

type Screen = { page: Page; depth: number };
/** What an entry of the history holds beside its address. `from` is the entry before it. */
type Entry = { visit: string; revision: number; from?: Screen };
type Store = { state: unknown; place: Place; arrive(place?: Place, saved?: unknown): void };

export const address = $state({ page: "cube" as Page, fault: "" as "" | "damaged" | "newer" });

const stores: Record<Page, Store> = pages;
const visitOf = {} as Record<Page, string>;

export const fragment = (page = address.page) => writeLink(page, stores[page].place);

function screen(): Screen {
  const { page } = address;
  return { page, depth: SCREENS[page].indexOf(`${stores[page].place.screen}`) };
}

/** What the present entry of the history was last given. */
let written: { screen: Screen; fragment: string; from?: Screen; isBadLink?: boolean };
/** Counts the changes of address, so that an entry and a saved visit can tell which is newer. */
let revision = lastRevision();
let goingBack: number | undefined;
let pause: number | undefined;
let recent: number[] = [];

function arrive(page: Page, place?: Place, id = `${Math.random()}`, addressRevision = 0) {
  // After a crash, or in a duplicated tab, the saved visit may be older than the address.
  const visit = visitById(id);
  stores[page].arrive(place, visit && visit.revision >= addressRevision ? visit.state : undefined);
  visitOf[page] = id;
}

function read() {
  const link = readLink(location.hash);
  const entry: Entry | null = history.state;
  clearTimeout(goingBack);
  goingBack = undefined;
  revision = Math.max(revision, entry?.revision ?? 0);
  address.fault = typeof link === "string" ? link : "";
  if (typeof link !== "string") {
    const isSameLink = writeLink(link.page, link.place) === fragment(link.page);
    const id = entry?.visit ?? (isSameLink ? visitOf[link.page] : undefined);
    arrive(link.page, link.place, id, entry?.revision);
    address.page = link.page;
  }
  // A bad link stays in the address until something is done, so that it can be mended there.
  const isBadLink = !!address.fault;
  written = {
    screen: screen(),
    fragment: isBadLink ? fragment() : "",
    from: entry?.from,
    isBadLink,
  };
  write();
}

/** A new screen is a new entry in the history, so that the browser's Back button goes back. */
function write() {
  const { page } = address;
  const now = { screen: screen(), fragment: fragment() };
  const isSamePage = page === written.screen.page;
  const isOther = !isSamePage || now.screen.depth !== written.screen.depth;
  const isNew = isOther && !(isSamePage && OVERLAYS.includes(SCREENS[page][written.screen.depth]));
  recent = recent.filter((time) => time > Date.now() - WINDOW);
  const mustWait = pause && written.fragment && !isOther && recent.length > BURST;
  const isDue = now.fragment !== written.fragment && !mustWait;
  if (isDue) revision++;
  keepVisit({ id: visitOf[page], page, state: stores[page].state, revision });
  if (!isDue) return;

  if (isNew && written.isBadLink) {
    // Back must lead to the screen that was shown, and not to the bad link.
    const shown: Entry = { visit: visitOf[written.screen.page], revision: 0 };
    history.replaceState(shown, "", written.fragment);
  }
  written = { ...now, from: isNew ? written.screen : written.from };
  const entry: Entry = { visit: visitOf[page], revision, from: written.from };
  history[isNew ? "pushState" : "replaceState"](entry, "", now.fragment);
  if (isOther) scrollTo(0, 0);
  recent.push(Date.now());
  clearTimeout(pause);
  pause = window.setTimeout(() => {
    pause = undefined;
    write();
    saveVisits();
  }, PAUSE);
}

export function showPage(page: Page) {
  arrive(page, undefined, visitOf[page]);
  Object.assign(address, { page, fault: "" });
}

/** The page's own Back: the browser's where that leads up a screen, and otherwise `goUp`. */
export function goBack(goUp: () => void) {
  const { from, screen: here } = written;
  if (goingBack) return;
  if (from?.page === here.page && from.depth < here.depth) {
    goingBack = window.setTimeout(() => (goingBack = written.from = undefined), BACK_TIMEOUT);
    history.back();
  } else {
    replaceScreen(goUp);
  }
}

/** Goes to a screen that takes this one's entry in the history, so that Back skips this one. */
export function replaceScreen(go: () => void) {
  // A screen that has only just opened has no entry yet.
  write();
  go();
  written.screen = screen();
  scrollTo(0, 0);
}

/** A page that was left may still change, as when a photo has finished opening. */
function keepOtherPages() {
  for (const page of PAGES.filter((each) => each !== address.page)) {
    const [{ state }, visit] = [stores[page], visitById(visitOf[page])];
    if (visit && visit.state !== state) keepVisit({ ...visit, state });
  }
}

/** Call once, as the app starts. */
export function keepAddress() {
  for (const page of PAGES) arrive(page, undefined, lastVisitTo(page)?.id);
  read();
  addEventListener("popstate", read);
  $effect(write);
  $effect(keepOtherPages);
}
