import { mount } from "svelte";
import App from "./App.svelte";
import "./style.css";
import { workerHasBegun } from "./transport/site";
import { IS_SITE } from "./transport/task.svelte";

if (IS_SITE) await workerHasBegun;
mount(App, { target: document.body });
