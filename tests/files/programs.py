"""A part 100 mm wide with a round hole, written the way each program saves it."""

SVG = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
DOCTYPE = (
    '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN"'
    ' "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd"'
)

INKSCAPE = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg {SVG} width="210mm" height="297mm" viewBox="0 0 210 297" inkscape:version="1.3.2"
 xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
 xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
<sodipodi:namedview><sodipodi:guide position="20,40" orientation="0,1"/></sodipodi:namedview>
<defs><linearGradient id="ink" inkscape:swatch="solid"><stop style="stop-color:#ff0000"/>
</linearGradient><linearGradient id="use" xlink:href="#ink"/></defs>
<g inkscape:groupmode="layer" style="display:none"><rect width="210" height="297"/></g>
<g inkscape:groupmode="layer" inkscape:label="Cut" transform="translate(-5,-7)"
 style="fill:none;stroke:url(#use);stroke-width:1px;vector-effect:non-scaling-stroke">
<rect x="15" y="17" width="100" height="60" ry="0" style="-inkscape-stroke:hairline"/>
<path sodipodi:type="arc" d="m 75,47 a 10,10 0 0 1 -20,0 10,10 0 0 1 20,0 z"/></g></svg>"""

ILLUSTRATOR = f"""<?xml version="1.0" encoding="iso-8859-1"?>
<!-- Generator: Adobe Illustrator 16.0.0, SVG Export Plug-In . SVG Version: 6.00 Build 0)  -->
{DOCTYPE} [<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">]>
<svg {SVG} xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 595.28 841.89"
 style="enable-background:new 0 0 595.28 841.89;" xml:space="preserve">
<style type="text/css">.st0{{clip-path:url(#SVGID_2_);fill:none;stroke:#FF0000;}}</style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1">
<i:pgfRef xlink:href="#adobe_illustrator_pgf"/></foreignObject><g i:extraneous="self">
<defs><rect id="SVGID_1_" width="595.28" height="841.89"/></defs>
<clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
<rect x="28.346" y="28.346" class="st0" width="283.465" height="170.079"/>
<circle class="st0" cx="170.079" cy="113.386" r="28.346"/></g></switch>
<i:pgf id="adobe_illustrator_pgf"><![CDATA[eJzsvWmPJMmRIPY9gfwPoQ8N]]></i:pgf></svg>"""

FIGMA = f"""<svg width="454" height="303" viewBox="0 0 454 303" fill="none" {SVG}>
<g clip-path="url(#clip0_1_2)"><rect width="454" height="303" fill="white"/>
<path fill-rule="evenodd" clip-rule="evenodd" fill="#FF0000" style="fill:color(display-p3 1 0 0)"
 d="M37.795 37.795H415.748V264.567H37.795ZM226.772 113.386A37.795 37.795 0 0 0 226.772 188.976
A37.795 37.795 0 0 0 226.772 113.386Z"/></g><defs><clipPath id="clip0_1_2">
<rect width="454" height="303" fill="white"/></clipPath></defs></svg>"""

AFFINITY = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>{DOCTYPE}>
<svg {SVG} width="100%" height="100%" viewBox="0 0 794 1123" xmlns:serif="http://www.serif.com/"
 style="fill-rule:evenodd;clip-rule:evenodd;stroke-linejoin:round;stroke-miterlimit:2;">
<rect id="Artboard1" x="0" y="0" width="793.701" height="1122.52" style="fill:none;"/>
<g serif:id="Part" transform="matrix(1.889764,0,0,3.779528,37.795,37.795)">
<rect width="200" height="60" style="fill:none;stroke:rgb(255,0,0);stroke-width:0.3px;"/>
<ellipse cx="100" cy="30" rx="20" ry="10" style="fill:none;stroke:rgb(255,0,0);"/></g></svg>"""

CORELDRAW = f"""<?xml version="1.0" encoding="UTF-16"?>
{DOCTYPE}>
<!-- Creator: CorelDRAW 2021 (64-Bit) -->
<svg {SVG} xml:space="preserve" width="8.26772in" height="11.6929in" viewBox="0 0 21000 29700"
 style="shape-rendering:geometricPrecision; fill-rule:evenodd; clip-rule:evenodd">
<defs><style type="text/css"><![CDATA[
.str0 {{stroke:red;stroke-width:7.62;stroke-miterlimit:22.9256}} .fil0 {{fill:none}}
]]></style></defs><g id="Слой_x0020_1"><metadata id="CorelCorpID_0Corel-Layer"/>
<polygon class="fil0 str0" points="1000,1000 11000,1000 11000,7000 1000,7000 "/>
<circle class="fil0 str0" cx="6000" cy="4000" r="1000"/></g></svg>"""

LIBREOFFICE = f"""<?xml version="1.0" encoding="UTF-8"?>{DOCTYPE}>
<svg {SVG} version="1.2" width="210mm" height="297mm" viewBox="0 0 21000 29700"
 preserveAspectRatio="xMidYMid" fill-rule="evenodd" stroke-width="28.222">
<defs class="ClipPathGroup"><clipPath id="presentation_clip_path">
<rect width="21000" height="29700"/></clipPath></defs><defs class="EmbeddedBulletChars">
<g id="bullet-char-template-57356"><path d="M 580,1141 L 1163,571 580,0 -4,571 Z"/></g></defs>
<g class="SlideGroup"><g visibility="hidden"><g class="Slide" visibility="visible"
 clip-path="url(#presentation_clip_path)"><g class="com.sun.star.drawing.CustomShape">
<rect class="BoundingBox" stroke="none" fill="none" x="999" y="999" width="10003" height="6003"/>
<path fill="rgb(114,159,207)" stroke="none"
 d="M 6000,7000 L 1000,7000 1000,1000 11000,1000 11000,7000 6000,7000 Z"/>
<path fill="none" stroke="rgb(52,101,164)"
 d="M 6000,7000 L 1000,7000 1000,1000 11000,1000 11000,7000 6000,7000 Z"/>
<ellipse fill="none" stroke="rgb(52,101,164)" cx="6000" cy="4000" rx="1000" ry="1000"/>
</g></g></g></g></svg>"""

LIGHTBURN = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg {SVG} version="1.1" width="120.000000mm" height="80.000000mm" viewBox="40 -150 120 80">
<rect transform="matrix(1,0,0,-1,100,-110)" style="stroke:#FF0000;stroke-width:0.05mm;fill:none"
 x="-50" y="-30" width="100" height="60"/>
<ellipse transform="matrix(1,0,0,-1,100,-110)" style="stroke:#FF0000;stroke-width:0.05mm;fill:none"
 rx="10" ry="10"/></svg>"""

REMARKABLE = f"""<svg {SVG} height="1872" width="1404"><script type="application/ecmascript">
<![CDATA[ function goToPage(page) {{ document.getElementById(page).style.display = 'inline'; }} ]]>
</script><g id="p1" style="display:inline"><g style="fill:none;stroke:black;stroke-width:2">
<polyline points="37.795,37.795 415.748,37.795 415.748,264.567 "/>
<polyline points="415.748,264.567 37.795,264.567 37.795,37.795 "/>
<circle cx="226.772" cy="151.181" r="37.795"/></g>
<rect x="0" y="0" width="1404" height="1872" fill-opacity="0" onclick="goToPage('p2')"/></g>
<g id="p2" style="display:none"><polyline stroke="black" points="0,0 900,900"/></g></svg>"""

SAVED_BY = {
    "Inkscape": INKSCAPE.encode(),
    "Illustrator": ILLUSTRATOR.encode("latin-1"),
    "Figma": FIGMA.encode(),
    "Affinity": AFFINITY.encode(),
    "CorelDRAW": CORELDRAW.replace("\n", "\r\n").encode("utf-16"),
    "LibreOffice": LIBREOFFICE.encode(),
    "LightBurn": LIGHTBURN.encode(),
    "reMarkable": REMARKABLE.encode(),
}
