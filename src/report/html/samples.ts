import { html } from 'hono/html';
import type { Gap } from '../../model/result.js';
import { parseColor } from '../../values/color.js';
import { formatRgb } from '../../values/culori.js';
import { toPixels } from '../../values/length.js';
import { plain } from '../text.js';
import type { Html } from './model.js';

interface Drawing {
  width: number;
  height?: number;
  shapes: Html;
}

const HEIGHT = 36;
const LARGEST_TYPE = 96;
/** A fluid size is drawn as it is on a desktop. */
const DESKTOP = { viewportWidth: 1280 };
const [INK, EDGE, TINT] = ['#16212c', '#4c5b6a', '#dde5ec'];
const SPACING = /^(padding|margin|(row-|column-)?gap)/;

/** `current → target`, each with a swatch, a type sample or a shape where one says more than the value. */
export function renderChange({ property, current, target }: Gap): Html {
  return html`<p class="change">${side(property, current)}<span class="arrow" role="img" aria-label="should be">→</span>${side(property, target)}</p>`;
}

/** What a gap's value was. Its target is left out, since another value of the design may have closed it. */
export function renderFormerValue({ property, current }: Gap): Html {
  return html`<p class="change"><span class="quiet">was</span>${side(property, current)}</p>`;
}

/** A sample is an image, so that a value from the page can style nothing but the sample. */
function side(property: string, value: string): Html {
  const drawing = draw(property, plain(value));
  return html`<span class="value">${drawing && renderSample(drawing)}<code>${plain(value)}</code></span>`;
}

function renderSample({ width, height = HEIGHT, shapes }: Drawing): Html {
  const svg = html`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="Arial, sans-serif" font-size="20" fill="${INK}">${shapes}</svg>`;
  const source = `data:image/svg+xml;base64,${Buffer.from(String(svg)).toString('base64')}`;
  return html`<img class="sample" alt="" width="${width}" height="${height}" src="${source}">`;
}

function draw(property: string, value: string): Drawing | undefined {
  const [, front = value, back] = value.match(/^(.+) on (.+?)(?: \([\d.]+:1\))?$/) ?? [];
  const [color, background] = [front, back].map((css) => (css ? parseColor(css) : undefined));
  if (color && !/^font/.test(property)) {
    const letters = html`<text x="18" y="24" font-size="16" text-anchor="middle" fill="${formatRgb(color)}">Aa</text>`;
    return { width: HEIGHT, shapes: background ? [swatch(formatRgb(background)), letters] : swatch(formatRgb(color)) };
  }
  if (property === 'font-family') return { width: 64, shapes: html`<text y="25" font-family="${value}">Rag 1</text>` };

  const pixels = toPixels(value, DESKTOP);
  const measure = pixels && !/\dem$/.test(value) ? `${pixels}px` : value;
  const [, digits, unit] = measure.match(/^(-?[\d.]+)(px|em|%)?$/) ?? [];
  const amount = Number(digits);
  if (!Number.isFinite(amount)) return undefined;
  switch (property) {
    case 'font-size': {
      const size = Math.min(Math.max(amount, 1), LARGEST_TYPE);
      const height = Math.max(HEIGHT, Math.ceil(size * 0.8));
      const letters = html`<text y="${height / 2 + size * 0.35}" font-size="${size}">Aa</text>`;
      return { width: Math.ceil(size * 1.3), height, shapes: letters };
    }
    case 'font-weight':
      return { width: 44, shapes: html`<text y="25" font-weight="${amount}">Rag</text>` };
    case 'letter-spacing':
      return { width: 72, shapes: html`<text y="24" font-size="16" letter-spacing="${value}">Letters</text>` };
    case 'line-height': {
      const step = unit ? amount / 2 : amount * 9;
      const lines = ['Three', 'lines of', 'text'].map(
        (words, at) => html`<text y="${21 + (at - 1) * step}" font-size="9">${words}</text>`,
      );
      return { width: HEIGHT, shapes: lines };
    }
  }
  if (unit !== 'px' || amount < 0) return undefined;
  if (property.endsWith('radius')) {
    const corner = html`<rect x="1" y="1" width="70" height="70" rx="${amount}" fill="${TINT}" stroke="${EDGE}"/>`;
    return { width: HEIGHT, shapes: corner };
  }
  if (!SPACING.test(property) || amount > 96) return undefined;
  const bar = html`<rect x="1" y="12" width="${amount}" height="12" fill="${TINT}"/><path d="M.5 8v20m${amount + 1} 0V8" stroke="${EDGE}"/>`;
  return { width: Math.ceil(amount) + 2, shapes: bar };
}

/** A chequered pattern shows through a colour that isn't opaque. */
function swatch(fill: string): Html {
  return html`<path d="M1 1h17v34h17V18H1z" fill="${TINT}"/><rect x=".5" y=".5" width="35" height="35" rx="3" fill="${fill}" stroke="#0003"/>`;
}
