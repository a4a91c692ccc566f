// Starts the page. Each feature is a function that takes the app and attaches itself.

import { addArrangeCommands } from "./actions/arrange.js";
import { addClipboardCommands } from "./actions/clipboard.js";
import { addEditCommands } from "./actions/edit.js";
import { addViewCommands } from "./actions/view.js";
import { createApp } from "./app.js";
import { showInk } from "./canvas/ink.js";
import { routePointers } from "./canvas/pointers.js";
import { showSelection } from "./canvas/selection-frame.js";
import { showStage } from "./canvas/stage.js";
import { showWetInk } from "./canvas/wet-ink.js";
import { mountExport } from "./files/export.js";
import { mountImport } from "./files/import.js";
import { mountDialogs } from "./panels/dialogs.js";
import { mountDrawings } from "./panels/drawings.js";
import { mountHelp } from "./panels/help.js";
import { mountLayers } from "./panels/layers.js";
import { mountMeasures } from "./panels/measures.js";
import { mountPageSetup } from "./panels/page-setup.js";
import { mountPopovers } from "./panels/popovers.js";
import { mountSidePanel } from "./panels/side-panel.js";
import { mountStyle } from "./panels/style.js";
import { mountTheme } from "./panels/theme.js";
import { mountTopBar } from "./panels/top-bar.js";
import { mountWelcome } from "./panels/welcome.js";
import { mountPattern } from "./pattern/index.js";
import { mountRecognition } from "./recognition/index.js";
import { mountScan } from "./scan/index.js";
import { followAddress } from "./sync/session.js";
import { addEraser } from "./tools/eraser.js";
import { addHand } from "./tools/hand.js";
import { addPen } from "./tools/pen.js";
import { addSelect } from "./tools/select.js";
import { mountControls } from "./variations/controls.js";
import { mountExample } from "./variations/example.js";
import { mountGallery } from "./variations/gallery.js";

const FEATURES = [
  followAddress,
  mountTheme,
  // The canvas
  showStage,
  showInk,
  showWetInk,
  showSelection,
  routePointers,
  // Tools and commands, in the help sheet's order
  addSelect,
  addHand,
  addPen,
  addEraser,
  addEditCommands,
  addClipboardCommands,
  addArrangeCommands,
  addViewCommands,
  // Panels
  mountPopovers,
  mountDialogs,
  mountTopBar,
  mountStyle,
  mountMeasures,
  mountLayers,
  mountPageSetup,
  mountWelcome,
  mountSidePanel,
  mountExample,
  mountControls,
  mountGallery,
  mountRecognition,
  mountPattern,
  mountDrawings,
  mountImport,
  mountScan,
  mountExport,
  mountHelp,
];

const app = createApp();
for (const attach of FEATURES) attach(app);
