/** Where a sliding puzzle's board comes from: the address, typed text or a shuffle. */
import type { pages } from "../state/pages";
import type { Board, Reply, Request } from "../transport/protocol";
import { command, query, remember } from "../transport/task.svelte";

type Reader = "tiles/read" | "tree/read";
type Shuffler = "tiles/scramble" | "tree/generate";

interface Options<R extends Reader, S extends Shuffler> {
  reader: R;
  readRequest: (text: string) => Request<R>;
  shuffler: S;
  shuffleRequest: (size: string) => Request<S>;
  defaultSize: string;
  /** Whether the page should replace this board with a shuffle, unasked. */
  needsShuffle?: (board: Reply<R>) => boolean;
}

const sizeOf = ({ width, cells }: Board) => `${width}x${cells.length / width}`;

export function boardSource<R extends Reader, S extends Shuffler>(
  page: (typeof pages)["tiles" | "tree"],
  { reader, readRequest, shuffler, shuffleRequest, defaultSize, needsShuffle }: Options<R, S>,
) {
  const text = $derived(page.state.present.board);
  const opening = query(reader, () => (text ? readRequest(text) : undefined));
  const board = $derived(opening.reply);

  /** Caches a board under its standard text, so that it isn't read again, and returns that text. */
  function cache(described: Reply<R | S>) {
    remember(reader, readRequest(described.board), described as Reply<R>);
    return described.board;
  }

  $effect(() => {
    if (board && board.board !== text) page.normalise(cache(board));
  });

  const autoShuffling = query(
    shuffler,
    () => {
      if (!text) return shuffleRequest(defaultSize);
      if (board && needsShuffle?.(board)) return shuffleRequest(sizeOf(board));
    },
    { remembers: false },
  );
  $effect(() => {
    if (autoShuffling.reply) page.autoShuffle(cache(autoShuffling.reply));
  });

  const reading = command(reader, () => [readRequest(text), page.state.typed]);
  const shuffling = command(shuffler, () => readRequest(text));
  let askedSize = $state("");

  return {
    opening,
    autoShuffling,
    reading,
    shuffling,
    get board() {
      return board;
    },
    /** The size that Shuffle makes. It is empty while the board is loading. */
    get size() {
      if (shuffling.busy) return askedSize;
      if (board) return sizeOf(board);
      return opening.busy ? "" : defaultSize;
    },
    read(typed: string) {
      shuffling.clear();
      reading.run(readRequest(typed), (board) => page.begin(cache(board), false));
    },
    shuffle(size: string) {
      reading.clear();
      askedSize = size;
      shuffling.run(shuffleRequest(size), (board) => page.begin(cache(board), true));
    },
  };
}

export type BoardSource =
  | ReturnType<typeof boardSource<"tiles/read", "tiles/scramble">>
  | ReturnType<typeof boardSource<"tree/read", "tree/generate">>;
