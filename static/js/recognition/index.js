// Recognition: offers to snap ink, Tidy, and the symbols and corrections that the user teaches.

/** @import {App} from "../app.js" */
import { mountChip } from "./chip.js";
import { Lessons } from "./lessons.js";
import { Offers } from "./offers.js";
import { watchPen } from "./pen-watch.js";
import { mountSymbolsPanel } from "./symbols-panel.js";
import { createTeaching } from "./teaching.js";
import { addTidy } from "./tidy.js";

/** @param {App} app */
export function mountRecognition(app) {
  const lessons = new Lessons(app.connection);
  const offers = new Offers(app, lessons);
  const teach = createTeaching(app, lessons);
  watchPen(app, offers);
  mountChip(app, offers, lessons, teach);
  addTidy(app, offers, teach);
  mountSymbolsPanel(app, lessons, teach);
}
