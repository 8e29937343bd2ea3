import { MediaQuery } from "svelte/reactivity";

/** Whether the page is worked by touch. */
export const coarsePointer = new MediaQuery("pointer: coarse");
