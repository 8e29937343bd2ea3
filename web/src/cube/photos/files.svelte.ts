/** Opens the files that the user picks, one at a time and in order. It outlives the screen. */
import { pages } from "../../state/pages";
import { say, words } from "../../state/settings.svelte";
import type { Photo } from "../../transport/protocol";
import { Call, IS_SITE } from "../../transport/task.svelte";
import { base64, bytesOf } from "../scanning/pixels";
import { idOf, keepPicture, savePictures, shrink } from "./pictures";
import { has, MOST_PHOTOS } from "./state";

/** The server's limit too. */
const MOST_MEGABYTES = 48;

/** `replaces` is the id of the photo that it is a retake of. */
type Pick = { file: File; replaces?: string };
/** Why a file wasn't added. `again` is its pick, if a second try may end differently. */
type Refusal = { reason: () => string; again?: Pick };

const page = pages.cube;
const faults = () => words().fileFaults;

let waiting = $state.raw<Pick[]>([]);
let refusals = $state.raw<Refusal[]>([]);
let call: Call<"photos/open"> | undefined;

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
  if (sent.reply) return shrink(bytesOf(sent.reply.picture));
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
  if (waiting[0] !== pick) return;
  const refusal = "reason" in opened ? opened : add(opened, pick);
  if (refusal) refusals = [...refusals, refusal];
  waiting = waiting.slice(1);
  openNext();
}

function queue(picks: Pick[]) {
  const wasIdle = !waiting.length;
  waiting = [...waiting, ...picks];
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
    [refusals, waiting] = [[...refusals, ...cancelled], []];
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
