"""Small SVG files, one for each rule of SVG or CSS. Chromium says what they should look like."""

BOX = '<rect x="20" y="30" width="70" height="40"/>'
WIDE = '<rect width="200" height="200" fill="teal"/>'
DISC = '<circle cx="100" cy="100" r="60"/>'
RING = "M40 40H160V160H40Z M70 70H130V130H70Z"


def svg(body, root='width="200" height="200" viewBox="0 0 200 200"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {root}>{body}</svg>".encode()


def line(data):
    return f'<path fill="none" stroke="navy" stroke-width="3" d="{data}"/>'


def moved(attributes):
    return f'<rect x="60" y="60" width="50" height="30" {attributes}/>'


def clip(content, clipped=WIDE, attributes=""):
    group = f'<g clip-path="url(#c)">{clipped}</g>'
    return f'<clipPath id="c" {attributes}>{content}</clipPath>{group}'


BODIES = {
    "relative commands": line(
        "m20 20 30 5h40 10v30l-20 20-10-5z m0 100c10-30 40-30 50 0s40 30 50 0"
    ),
    "drawing on after a close": line("M20 20H90V90ZL20 150l50 0"),
    "quadratics": line("M10 80Q40 10 70 80T130 80t50 0M10 150T60 170S90 100 120 170T180 150"),
    "arc flags": line("M60 60a30 20 30 1130 20a30 20 0 00.5e2 40A25 25 0 1 0 60 150a9 9 0 0 1 0 0"),
    "arcs too small or flat": line(
        "M20 100A1 2 20 0 1 100 100A0 5 0 0 0 150 150A-30 30 0 0 1 180 99"
    ),
    "packed numbers": line("M20.5.5 60-.5 1e2,1E+2+150,20"),
    "an error in path data": line("M20 20L100 30 150 L20 150") + line("M20 90H150#V180"),
    "odd points": '<polygon points="20,20 150,30 90,150 10"/>'
    '<polyline points="9 180,99 160 150 190"/>',
    "corner radii": '<rect x="10" y="10" width="80" height="50" ry="90"/>'
    '<rect x="110" y="10" width="80" height="50" rx="10" ry="0"/>'
    '<rect x="5%" y="50%" width="50%" height="40%" rx="10%" ry="-3"/>',
    "empty shapes": f'{BOX}<rect width="-5" height="90"/><circle r="0"/><line x2="200" y2="99"/>',
    "an ellipse with one radius": '<ellipse cx="100" cy="100" ry="50"/>',
    "units": '<g font-size="20"><rect x="1cm" y=".5in" width="3em" height="30pt" '
    'font-size="150%"/></g><circle cx="9pc" cy="40mm" r="10%"/>',
    "transform lists": moved('transform="translate(40) , rotate(30 60 60)scale(1.2,.7) skewX(20)"'),
    "a skewed ellipse": '<ellipse rx="50" ry="20" transform="matrix(1 .5 -.8 1 99 99) skewY(9)"/>',
    "a bad transform": moved('transform="translate(40 40) spin(3)"'),
    "a flat transform": BOX + moved('transform="scale(0)"'),
    "css transforms": moved(
        'transform="scale(2)" style="transform:translateX(10%) rotate(.05turn)"'
    ),
    "transform origin": moved('transform="rotate(40)" transform-origin="center"')
    + moved('style="transform:scale(.5);transform-box:fill-box;transform-origin:bottom right"'),
    "specificity": "<style>#a{fill:red} g>.b{fill:blue} rect{fill:lime!important} *{fill:gray}"
    '[r]:last-child{stroke:orange;stroke-width:9}</style><circle id="a" class="b" cx="150" cy="40"'
    ' r="30" fill="black"/><g><circle class="a b" cx="99" cy="140" r="40"/></g>'
    + moved('style="fill:red"'),
    "media and comments": "<style><![CDATA[/* a */ @media print{rect{display:none}} @media screen"
    "{circle{fill:gold}} @media (prefers-color-scheme:dark){circle{fill:blue}} a:::b{}]]></style>"
    f"{DISC}{BOX}",
    "variables": '<style>:root{--a:red;--b:var(--a)}</style><g style="--w:9">'
    + moved('style="fill:var(--b);stroke:var(--none,rgb(0,0,255));stroke-width:var(--w)"')
    + "</g>",
    "bad values fall back": '<g fill="red" color="blue">'
    + moved('fill="gold" style="fill:nonsense;stroke:currentColor;stroke-width:8"')
    + '<circle cx="150" cy="150" r="30" fill="inherit"/></g>',
    "css geometry": '<style>circle{r:40px;cx:130px} path{d:path("M9 9H90V60Z")}</style>'
    f'{DISC}<path d="M0 0H5V5"/>',
    "colours": moved('fill="hsl(200 80% 40% / .5)"')
    + '<circle r="70" fill="#f008" opacity="50%"/>',
    "colour spaces": moved('fill="oklch(60% .15 250)" stroke="lab(50 60 40)" stroke-width="30"')
    + '<circle r="70" fill="color(display-p3 .9 .6 .2)"/>',
    "a paint's fallback": moved('fill="url(#gone) green"'),
    "hidden": f'{BOX}<g display="none"><circle r="90" display="inline"/></g>'
    f'<g opacity="0">{DISC}</g><g visibility="hidden"><circle cx="150" r="20"/>'
    '<circle cy="150" r="20" visibility="visible"/></g>',
    "fill rules": f'<path d="{RING}" fill-rule="evenodd"/><path d="{RING}" transform="scale(.2)"/>',
    "clones": '<defs><g id="a"><circle r="20"/></g><use id="b" href="#a" x="30"/></defs>'
    '<use xlink:href="#b" y="50" fill="red"/><use href="#b" x="20" y="40" transform="scale(2)"/>',
    "clones of themselves": f'<g id="a">{BOX}<use href="#a" y="60"/></g><use id="b" href="#b"/>',
    "symbols": '<symbol id="s" viewBox="0 0 10 20" preserveAspectRatio="xMinYMax slice">'
    '<circle cx="5" cy="15" r="6"/></symbol><use href="#s" x="20" y="20" width="60" height="60"/>'
    '<symbol id="t" overflow="visible"><circle r="30"/></symbol><use href="#t" x="140" y="140"/>',
    "a cloned viewport": '<defs><svg id="s" x="10" width="20" height="50" viewBox="0 0 9 9">'
    '<circle cx="4" cy="4" r="5"/></svg></defs><use href="#s" y="30" width="120"/>',
    "nested viewports": '<svg x="10%" y="20" width="150" height="50%">'
    '<svg y="20" viewBox="5 5 50 50" preserveAspectRatio="none">'
    '<rect x="20%" y="20%" width="50%" height="99%"/></svg></svg>',
    "switch": f'<switch><g systemLanguage="xx">{WIDE}</g><a>{BOX}</a>{DISC}</switch>',
    "unknown elements": f"{BOX}<thing>{DISC}</thing><pattern>{DISC}</pattern><mask>{DISC}</mask>",
    "a clipped line": clip(DISC, line("M0 0C300 50-100 150 200 200M0 100H200")),
    "a clipped fill and line": clip(
        BOX, '<circle cx="80" cy="60" r="25" fill="red" stroke="blue"/>'
    ),
    "a clip of two shapes": clip(BOX + DISC + '<circle r="30" visibility="hidden"/>'),
    "clip rule": clip(f'<path d="{RING}" fill="none"/>', attributes='clip-rule="evenodd"'),
    "a nonzero clip": clip('<path d="M100 10 160 190 10 70H190L40 190Z"/>'),
    "a moved clip": '<g transform="rotate(20)">'
    + clip(moved('transform="scale(1.5)"'), attributes='transform="translate(0 -60)"')
    + "</g>",
    "a clip by bounding box": clip(
        '<circle cx=".5" cy=".5" r=".6"/>', BOX, 'clipPathUnits="objectBoundingBox"'
    ),
    "a clipped clip": f'<clipPath id="d">{BOX}</clipPath>'
    + clip(DISC, attributes='clip-path="url(#d)"'),
    "a clipped clip shape": f'<clipPath id="d">{DISC}</clipPath>'
    + clip('<rect width="90" height="90" clip-path="url(#d)"/>'),
    "nested clips": f'<clipPath id="d">{BOX}</clipPath>'
    + clip(DISC, f"<g clip-path=\"url('#d')\">{WIDE}</g>"),
    "a clip on a clone": f'<clipPath id="c">{DISC}</clipPath><defs><g id="a">{BOX}</g></defs>'
    '<use href="#a" x="40" y="30" clip-path="url(#c)"/>',
    "empty and missing clips": clip(f"<g>{DISC}</g>") + moved('clip-path="url(#gone)"'),
    "css clip shapes": '<rect width="90" height="90" style="clip-path:circle(40%)"/>'
    '<rect x="100" width="90" height="90" style="clip-path:inset(10px 20% 30px)"/>'
    '<rect y="100" width="90" height="90" style="clip-path:polygon(50% 0,100% 100%,0 60px)"/>'
    '<rect x="100" y="100" width="90" height="90" style="clip-path:ellipse(30px 50% at 20% 50%)"/>',
}
ROOTS = {
    "letterbox": 'width="60mm" height="30mm" viewBox="-20 0 200 200"',
    "slice": 'width="3in" height="2in" viewBox="0,0,200,200" preserveAspectRatio="xMaxYMin slice"',
    "one side": 'width="9cm" viewBox="0 0 200 180"',
    "no viewBox": 'width="50mm" height="150pt"',
    "a turned root": 'width="200" height="200" viewBox="0 0 250 250" transform="rotate(20)"',
}
FILES = {name: svg(body) for name, body in BODIES.items()} | {
    name: svg(BOX + DISC, root) for name, root in ROOTS.items()
}
