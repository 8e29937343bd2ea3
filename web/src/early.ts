/** The static site's entry. Python starts to load before the page's far larger code is read. */
import { startEarly } from "./transport/site";

// A worker can't begin while the page is busy.
startEarly().then(() => import("./main"));
