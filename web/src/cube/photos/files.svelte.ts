/** Opens the files that the user picks, one at a time and in order. It outlives the screen. */
import { pages } from "../../state/pages";
import { say, words } from "../../state/settings.svelte";
import type { Photo } from "../../transport/protocol";
import { Call, IS_SITE } from "../../transport/task.svelte";
import { base64 } from "../scanning/pixels";
import { forScanner, idOf, keepPicture, savePictures, shrink, shrinkOpened } from "./pictures";
import { has, MOST_PHOTOS } from "./state";

/** The server's limit too. */
const MOST_MEGABYTES = 48;
const WAITING_KEY = "unshuffle-waiting-files";

/** `replaces` is the id of the photo that it is a retake of. */
type Pick = { file: File; replaces?: string };
/** Why a file wasn't added. `again` is its pick, if a second try may end differently. */
type Refusal = { reason: () => string; again?: Pick };

const page = pages.cube;
const faults = () => words().fileFaults;

let waiting = $state.raw<Pick[]>([]);
let refusals = $state.raw<Refusal[]>(interrupted());
let call: Call<"photos/open"> | undefined;

/** A reload loses the files that were still to be opened. The tab keeps their names, to say so. */
function wait(picks: Pick[]) {
  waiting = picks;
  try {
    sessionStorage[WAITING_KEY] = JSON.stringify(picks.map(({ file }) => file.name));
  } catch {
    // A browser that refuses storage keeps no photos either.
  }
}

function interrupted(): Refusal[] {
  try {
    const names: string[] = JSON.parse(sessionStorage[WAITING_KEY]);
    sessionStorage.removeItem(WAITING_KEY);
    return names.map((name) => ({ reason: () => faults().interrupted(name) }));
  } catch {
    return [];
  }
}

async function open(pick: Pick): Promise<Photo | Refusal> {
  const { file } = pick;
  if (file.size > MOST_MEGABYTES * 1e6) {
    return { reason: () => faults().tooLarge(file.name, MOST_MEGABYTES) };
  }
  const undecodable = { reason: () => faults().undecodable(file.name) };
  return shrink(file)
    .catch(() => (IS_SITE ? undecodable : openOnServer(pick)))
    .catch(() => undecodable);
}

async function openOnServer(pick: Pick): Promise<Photo | Refusal> {
  const request = { name: pick.file.name, photo: await base64(pick.file) };
  const sent = (call = new Call("photos/open", request, () => {}));
  await sent.send();
  if (sent.reply) return shrinkOpened(sent.reply);
  const { status, problems = [] } = sent.failure ?? {};
  return {
    reason: () => problems.map(({ message }) => say(message)).join(" "),
    again: status === "limit" ? pick : undefined,
  };
}

function add(photo: Photo, pick: Pick): Refusal | undefined {
  const { photos } = page.state;
  const [id, { file, replaces }] = [idOf(photo), pick];
  if (has(photos, id)) {
    if (!photos.isAdjusting) page.selectPhoto(id);
    return { reason: () => faults().repeated(file.name) };
  }
  if (photos.present.shots.length >= MOST_PHOTOS && !has(photos, replaces)) {
    return { reason: () => faults().noRoom(file.name, MOST_PHOTOS) };
  }
  keepPicture(id, photo);
  page.addPhoto(id, replaces);
  savePictures(page.state.photos.present.shots.map(({ id }) => id));
}

async function openNext() {
  const [pick] = waiting;
  if (!pick) return;
  const opened = await open(pick);
  // The scanner can then read this photo while the next one keeps the page busy.
  if ("picture" in opened) await forScanner(opened);
  if (waiting[0] !== pick) return;
  const refusal = "reason" in opened ? opened : add(opened, pick);
  if (refusal) refusals = [...refusals, refusal];
  wait(waiting.slice(1));
  openNext();
}

function queue(picks: Pick[]) {
  const wasIdle = !waiting.length;
  wait([...waiting, ...picks]);
  if (wasIdle) openNext();
}

export const files = {
  get busy() {
    return waiting.length > 0;
  },
  get refusals() {
    return refusals;
  },

  pick(picked: File[], replaces?: string) {
    if (!picked.length) return;
    refusals = [];
    page.adjustGrid(false);
    queue(picked.map((file) => ({ file, replaces })));
  },

  cancel() {
    const cancelled = waiting.map((again) => ({
      reason: () => faults().cancelled(again.file.name),
      again,
    }));
    refusals = [...refusals, ...cancelled];
    wait([]);
    call?.abort();
  },

  retry() {
    const picks = refusals.flatMap(({ again }) => (again ? [{ ...again }] : []));
    refusals = [];
    queue(picks);
  },

  dismiss() {
    refusals = [];
  },
};
