// Copies the libraries pinned in package.json into static/vendor. Run it as `npm run vendor`.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const VENDOR = "static/vendor";

// Each folder's package, licence and files.
const LIBRARIES = {
  figtree: [
    "@fontsource-variable/figtree",
    "LICENSE",
    "files/figtree-latin-wght-normal.woff2",
    "files/figtree-latin-ext-wght-normal.woff2",
  ],
  "idb-keyval": ["idb-keyval", "LICENCE", "dist/index.js"],
  lucide: ["lucide-static", "LICENSE"],
  "perfect-freehand": ["perfect-freehand", "LICENSE", "dist/esm/index.mjs"],
  signals: ["@preact/signals-core", "LICENSE", "dist/signals-core.mjs"],
  "socket.io": ["socket.io-client", "LICENSE", "dist/socket.io.esm.min.js"],
};

// The whole Lucide sprite is 600 kB, so only these icons are copied.
const ICONS = `
  arrow-down
  arrow-left-right
  arrow-up
  blend
  bring-to-front
  brush
  check
  chevron-down
  chevron-left
  chevron-right
  chevron-up
  chevrons-right
  circle-question-mark
  clipboard-paste
  cloud-off
  copy
  copy-plus
  corner-down-right
  dices
  download
  ellipsis
  eraser
  eye
  eye-off
  file
  file-archive
  flip-horizontal-2
  folder-open
  grid-2x2
  group
  hand
  image-plus
  layers
  link-2
  loader-circle
  lock
  lock-open
  minus
  moon
  mouse-pointer-2
  paint-bucket
  panel-right
  pen-line
  pin
  plus
  pointer
  redo-2
  refresh-cw
  rotate-cw
  ruler
  scan
  scissors
  send-to-back
  shapes
  spline
  sprout
  square-dashed
  square-dashed-mouse-pointer
  star
  sun
  trash
  triangle-alert
  triangles-centerline-dashed-horizontal
  triangles-centerline-dashed-vertical
  undo-2
  ungroup
  x
  palette save upload zap
`
  .trim()
  .split(/\s+/);

function copyLibrary(folder, name, files) {
  for (const file of files) {
    const target = join(VENDOR, folder, basename(file));
    cpSync(join("node_modules", name, file), target);
    // A declaration beside the module lets tsc check our calls against the package's own types.
    const declaration = target.replace(/\.(m?)js$/, ".d.$1ts");
    if (declaration !== target) writeFileSync(declaration, `export * from "${name}";\n`);
  }
}

function copyIcons() {
  const sprite = readFileSync("node_modules/lucide-static/sprite.svg", "utf8");
  const missing = ICONS.filter((name) => !sprite.includes(`<symbol id="${name}"`));
  if (missing.length) throw new Error(`Lucide has no icon named ${missing.join(", ")}`);
  const symbols = / *<symbol id="([^"]+)".*?<\/symbol>\n/gs;
  // Some names only point at another icon.
  const targets = Array.from(sprite.matchAll(symbols), ([symbol, name]) =>
    ICONS.includes(name) ? symbol.match(/href="#([^"]+)"/)?.[1] : undefined,
  );
  const wanted = new Set([...ICONS, ...targets]);
  const kept = sprite.replace(symbols, (symbol, name) => (wanted.has(name) ? symbol : ""));
  writeFileSync(join(VENDOR, "lucide", "sprite.svg"), kept);
}

for (const [folder, [name, ...files]] of Object.entries(LIBRARIES)) {
  copyLibrary(folder, name, files);
}
copyIcons();
