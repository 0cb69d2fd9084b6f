import type { Measure } from './layout.js';

/** As in diagram.css. */
const SIZES = { word: '400 14px', tag: '500 9px', label: '600 10.5px' };

const canvas = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

export const measure: Measure = (text, style) => {
  canvas.font = `${SIZES[style]} ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(canvas.measureText(text).width);
};
