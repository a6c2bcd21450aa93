import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { InputError } from '../../model/errors.js';

const MOST_MEGABYTES = 50;
const MOST_MEGAPIXELS = 64;
const SIGNATURE = '89504e470d0a1a0a0000000d49484452';

/** Opaque RGBA. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array;
}

/** A loop holds every round to the same image, and decoding it is slow. */
let last: { hash: string; image: Image } | undefined;

/** The size is checked in the header, before any memory is spent on pixels. */
export async function readImage(path: string, name: string): Promise<Image> {
  if ((await stat(path)).size > MOST_MEGABYTES * 2 ** 20)
    throw new InputError(`The reference ${name} is over ${MOST_MEGABYTES} MB, which is the limit for a PNG.`);
  const bytes = await readFile(path);
  if (bytes.length < 24 || bytes.toString('hex', 0, 16) !== SIGNATURE)
    throw new InputError(`The reference ${name} is not a PNG, whatever its name says. Export it as one.`);
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (width * height > MOST_MEGAPIXELS * 1e6)
    throw new InputError(
      `The reference ${name} is ${width}×${height}, and the limit is ${MOST_MEGAPIXELS} megapixels.`,
    );
  const hash = createHash('sha256').update(bytes).digest('hex');
  try {
    if (last?.hash !== hash) last = { hash, image: decode(bytes) };
    return last.image;
  } catch (error) {
    throw new InputError(`The reference ${name} is a damaged PNG: ${(error as Error).message}.`);
  }
}

/** What is transparent is taken to lie on white, as in a browser. */
export function decode(bytes: Buffer): Image {
  const { width, height, data } = PNG.sync.read(bytes);
  for (let alpha = 3; alpha < data.length; alpha += 4) {
    const cover = (data[alpha] as number) / 255;
    if (cover === 1) continue;
    for (let at = alpha - 3; at < alpha; at++) data[at] = Math.round((data[at] as number) * cover + 255 * (1 - cover));
    data[alpha] = 255;
  }
  return { width, height, data };
}

export function encode({ width, height, data }: Image): Buffer {
  const png = Object.assign(new PNG(), { width, height, data: Buffer.from(data.buffer, data.byteOffset, data.length) });
  return PNG.sync.write(png, { filterType: 2, deflateLevel: 3 });
}

export function blankImage(width: number, height: number): Image {
  return { width, height, data: new Uint8Array(width * height * 4).fill(255) };
}

export function rowOf({ width, data }: Image, y: number): Uint8Array {
  return data.subarray(y * width * 4, (y + 1) * width * 4);
}

/** Cut or filled with white to this size. */
export function framed(image: Image, width: number, height: number): Image {
  if (image.width === width && image.height === height) return image;
  const result = blankImage(width, height);
  for (let y = 0; y < Math.min(height, image.height); y++) rowOf(result, y).set(rowOf(image, y).subarray(0, width * 4));
  return result;
}

/** Each pixel is the mean of a square of `factor` by `factor`. */
export function shrunk(image: Image, factor: number): Image {
  if (factor === 1) return image;
  const result = blankImage(Math.floor(image.width / factor), Math.floor(image.height / factor));
  const [from, to] = [image.data, result.data];
  const [stride, area] = [image.width * 4, factor * factor];
  for (let y = 0, out = 0; y < result.height; y++) {
    for (let x = 0; x < result.width; x++, out += 4) {
      let [red, green, blue] = [0, 0, 0];
      for (let line = 0, start = (y * stride + x * 4) * factor; line < factor; line++, start += stride) {
        for (let at = start; at < start + factor * 4; at += 4) {
          red += from[at] as number;
          green += from[at + 1] as number;
          blue += from[at + 2] as number;
        }
      }
      to[out] = red / area + 0.5;
      to[out + 1] = green / area + 0.5;
      to[out + 2] = blue / area + 0.5;
    }
  }
  return result;
}

/** A pixel as 0xRRGGBB. */
export function pixelAt({ width, data }: Image, x: number, y: number): number {
  const at = (y * width + x) * 4;
  return ((data[at] as number) << 16) | ((data[at + 1] as number) << 8) | (data[at + 2] as number);
}
