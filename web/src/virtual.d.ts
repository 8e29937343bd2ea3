/** vite.config.ts makes this module as the page is built. */
declare module "virtual:puzzles" {
  const descriptions: Record<string, import("./transport/description").Description>;
  export default descriptions;
}
