/** What this browser remembers of its user. None of it is in the address. */
import type { Text } from "../transport/protocol";
import { en } from "../words/en";
import { ja } from "../words/ja";
import { YELLOW_UP } from "./links";

const KEY = "unshuffle";
const darkness = matchMedia("(prefers-color-scheme: dark)");

type Chosen = {
  language?: keyof Text;
  dark?: boolean;
  letters?: boolean;
  scheme?: string;
  speed?: number;
  /** For CFOP and Roux. Each has its own algorithms, as the text that the user gave. */
  style?: string;
  bottom?: string;
  cfopAlgs?: string;
  rouxAlgs?: string;
};

function recall(): Chosen {
  try {
    return JSON.parse(localStorage[KEY]);
  } catch {
    return {};
  }
}

let chosen = $state.raw(recall());
// Other tabs share these settings.
addEventListener("storage", ({ storageArea }) => {
  if (storageArea === localStorage) chosen = recall();
});
let systemIsDark = $state(darkness.matches);
darkness.onchange = ({ matches }) => (systemIsDark = matches);

const current: Required<Chosen> = $derived({
  language: navigator.language.startsWith("ja") ? "ja" : "en",
  dark: systemIsDark,
  letters: false,
  scheme: YELLOW_UP,
  speed: 1,
  style: "human",
  bottom: "any",
  cfopAlgs: "",
  rouxAlgs: "",
  ...chosen,
});

export const settings = () => current;

export function choose(change: Chosen) {
  // A tab that was frozen in the history may have missed a `storage` event.
  chosen = { ...chosen, ...recall(), ...change };
  try {
    localStorage[KEY] = JSON.stringify(chosen);
  } catch {
    // A browser that refuses storage keeps the choice for this visit.
  }
}

/** The page's own words, in the user's language. */
export const words = () => ({ en, ja })[current.language];

/** A sentence from Python, in the user's language. */
export const say = (text: Text) => text[current.language];
