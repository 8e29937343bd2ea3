/** Where the user is on each page. The address always shows the open page's place. */
import { freshPlace, PAGES, readLink, writeLink, type Page, type Places } from "./links";

/** Safari refuses 100 changes of address in 30 s. So after a burst, they come with a pause. */
const [BURST, WINDOW, PAUSE] = [30, 30_000, 500];

export const places = $state(
  Object.fromEntries(PAGES.map((page) => [page, freshPlace(page)])) as Places,
);
export const address = $state({ page: "cube" as Page, fault: "" as "" | "damaged" | "newer" });

export const fragment = (page = address.page) => writeLink(page, places[page]);

function screen() {
  const place = places[address.page];
  return `${address.page} ${"screen" in place ? place.screen : ""}`;
}

let shown = { screen: "", fragment: "" };
let pause: number | undefined;
let recent: number[] = [];

function read() {
  const link = readLink(location.hash);
  address.fault = typeof link === "string" ? link : "";
  if (typeof link !== "string") {
    address.page = link.page;
    Object.assign(places[link.page], link.place);
  }
  shown = { screen: screen(), fragment: fragment() };
}

/** A new screen is a new entry in the history, so that the browser's Back button goes back. */
function write() {
  const now = { screen: screen(), fragment: fragment() };
  const isNew = now.screen !== shown.screen;
  recent = recent.filter((time) => time > Date.now() - WINDOW);
  if (now.fragment === shown.fragment || (pause && !isNew && recent.length > BURST)) return;
  recent.push(Date.now());
  history[isNew ? "pushState" : "replaceState"](null, "", now.fragment);
  if (isNew) scrollTo(0, 0);
  shown = now;
  clearTimeout(pause);
  pause = window.setTimeout(() => {
    pause = undefined;
    write();
  }, PAUSE);
}

/** Call once, as the app starts. */
export function keepAddress() {
  read();
  addEventListener("popstate", read);
  $effect(write);
}
