/** How the header groups the pages. A section of several has a second row. */
import { PAGES, type Page } from "./links";

const LISTED = {
  cube: ["cube"],
  learn: ["learn"],
  improve: ["review", "train", "colours", "finder"],
  tiles: ["tiles"],
  tree: ["tree"],
};

export type Section = { name: keyof typeof LISTED; pages: Page[]; hasRow: boolean };

export const SECTIONS = Object.entries(LISTED)
  .map(([name, listed]) => ({
    name,
    pages: listed.filter((page) => PAGES.includes(page as Page)),
    hasRow: listed.length > 1,
  }))
  .filter(({ pages }) => pages.length) as Section[];
