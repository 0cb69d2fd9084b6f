import { saveFile } from '../save-file.js';

const SHAPE_STYLE = ['fill', 'stroke', 'stroke-width', 'stroke-dasharray', 'opacity'];
const TEXT_STYLE = ['fill', 'font-family', 'font-size', 'font-weight', 'text-anchor'];
const PAGE_ONLY = /^(class|role|tabindex|aria-.*)$/;
/** What XML 1.0 cannot hold, even escaped. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** The sheet that the drawing lies on, without which light text would be lost on a white page. */
function backgroundOf(drawing: SVGSVGElement): SVGElement {
  const { x, y, width, height } = drawing.viewBox.baseVal;
  const fill = getComputedStyle(drawing.closest('.sheet') ?? document.body).backgroundColor;
  const rect = document.createElementNS('http://www.w3.org/2000/svg', 'rect');
  for (const [name, value] of Object.entries({ x, y, width, height, fill })) rect.setAttribute(name, String(value));
  return rect;
}

/** Saves a drawing as it is on the screen. Styles become attributes, since drawing programs read little CSS. */
export function saveSvg(shown: SVGSVGElement, name: string): void {
  const copy = shown.cloneNode(true) as SVGSVGElement;
  const originals = shown.querySelectorAll('*');
  for (const [index, element] of copy.querySelectorAll('*').entries()) {
    const style = getComputedStyle(originals[index]);
    for (const property of { g: [], text: TEXT_STYLE }[element.tagName] ?? SHAPE_STYLE) {
      element.setAttribute(property, style.getPropertyValue(property));
    }
    for (const attribute of element.getAttributeNames())
      if (PAGE_ONLY.test(attribute)) element.removeAttribute(attribute);
  }
  for (const grip of copy.querySelectorAll('[opacity="0"]')) grip.remove();
  copy.prepend(backgroundOf(shown));

  const text = new XMLSerializer().serializeToString(copy).replace(NOT_XML, '\ufffd');
  saveFile(new Blob([text], { type: 'image/svg+xml' }), `${name}.svg`);
}
