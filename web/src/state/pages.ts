/** The state of each page. It outlives the page's components. */
import * as colours from "../colours/state";
import * as cube from "../cube/state";
import * as finder from "../finder/state";
import * as learn from "../learn/state";
import * as review from "../review/state";
import * as slide from "../slide/state";
import * as train from "../train/state";
import { store } from "./store.svelte";

export const pages = {
  cube: store("cube", cube.routing, cube.actions),
  learn: store("learn", learn.routing, learn.actions),
  finder: store("finder", finder.routing, finder.actions),
  colours: store("colours", colours.routing, colours.actions),
  review: store("review", review.routing, review.actions),
  train: store("train", train.routing, train.actions),
  tiles: store("tiles", slide.routing, slide.actions),
  tree: store("tree", slide.routing, slide.actions),
};
