import { Lines } from '../../locate/lines.js';
import type { ProjectFiles } from '../../locate/project-files.js';
import { hasScheme } from '../../model/address.js';
import { groupBy } from '../../model/collections.js';
import type { Location } from '../../model/location.js';
import type { Gap, Occurrence } from '../../model/result.js';
import { truncate } from '../../model/text.js';
import type { Extent } from './file.js';

/** How far from a declaration its selector or tag is looked for. */
const NEARBY = 2000;
const LONGEST_NAME = 120;
const OPEN_TAG = /<([a-z][\w.:-]*)\s(?:=>|[^<>])*$/i;
const STYLING = /\b(?:class|className|style|sx)=(?:"[^"]*"|'[^']*'|\{[^}]*\}+)/g;

/** One declaration, under a name that holds no line. */
interface Place {
  name: string;
  occurrences: Occurrence[];
}

/** What a baseline keeps of a gap. */
export function extentOf(gap: Gap, judged: number[], files: ProjectFiles): Extent {
  const isPlaced = gap.occurrences.length > 0 && gap.occurrences.every(({ source }) => source);
  const widths = [...gap.widths.filter((width) => judged.includes(width)), ...(gap.ranges ?? []).flat()];
  return {
    // An occurrence without a source may stand for any number of declarations.
    places: isPlaced
      ? placesOf(gap, files)
          .map(({ name }) => name)
          .sort()
      : undefined,
    widths: gap.criterion === 'responsive' ? [...new Set(widths)].sort((a, b) => a - b) : undefined,
  };
}

/** The part of a gap that goes beyond what was accepted of it, if any does. `judged` are the baseline's widths. */
export function beyond(gap: Gap, accepted: Extent, judged: number[], files: ProjectFiles): Gap | undefined {
  const { places, widths } = accepted;
  const added = places ? addedPlaces(placesOf(gap, files), places).flatMap(({ occurrences }) => occurrences) : [];
  if (added.length > 0) return { ...gap, occurrences: noted(added, 'the baseline accepts this value only elsewhere') };

  const newWidths = widths ? gap.widths.filter((width) => wasSound(width, widths, judged)) : [];
  if (newWidths.length === 0) return undefined;
  const occurrences = noted(gap.occurrences, 'the baseline accepts this only at other widths');
  const ranges = gap.ranges?.filter(([from, to]) => newWidths.some((width) => from <= width && width <= to));
  return { ...gap, widths: newWidths, ranges, occurrences };
}

/**
 * Places are new only if there are more than before, so that a rule may be renamed or moved. Names tell which are new.
 */
function addedPlaces(places: Place[], accepted: string[]): Place[] {
  if (places.length <= accepted.length) return [];
  return [...groupBy(places, ({ name }) => name)].flatMap(([name, namesakes]) =>
    namesakes.length > accepted.filter((one) => one === name).length ? namesakes : [],
  );
}

/** Whether the layout was intact at this width. One that the baseline didn't judge must lie between two intact ones. */
function wasSound(width: number, broken: number[], judged: number[]): boolean {
  const known = [...judged, ...broken].sort((a, b) => a - b);
  const neighbours = [known.findLast((one) => one <= width), known.find((one) => one >= width)];
  return neighbours.every((one) => one !== undefined && !broken.includes(one));
}

function noted(occurrences: Occurrence[], remark: string): Occurrence[] {
  return occurrences.map((one) => ({ ...one, note: one.note ? `${one.note}; ${remark}` : remark }));
}

/** Tags of one file that are styled alike are rows or cards of one list, and count as one declaration. */
function placesOf({ occurrences }: Gap, files: ProjectFiles): Place[] {
  const named = occurrences.flatMap((occurrence) =>
    occurrence.source ? { occurrence, ...describe(occurrence.source, files) } : [],
  );
  return [...groupBy(named, (one) => one.tag ?? one).values()].map((same) => ({
    name: truncate(same[0].name.replace(/\s+/g, ' ').trim(), LONGEST_NAME),
    occurrences: same.map(({ occurrence }) => occurrence),
  }));
}

/** The file, with the tag or the selector that the declaration is in. */
function describe(source: Location, files: ProjectFiles): { name: string; tag?: string } {
  const text = hasScheme(source.file) ? undefined : files.read(source.file);
  if (text === undefined) return { name: 'outside the project' };
  const offset = new Lines(text).offsetAt(source);
  // A tag may be named by its very start, or by a place among its attributes.
  const end = offset + (text.slice(offset, offset + NEARBY).match(/^<[\w.:-]+/)?.[0].length ?? 0);
  const before = text.slice(Math.max(0, end - NEARBY), end);
  const opened = `${before} `.match(OPEN_TAG);
  if (opened) {
    const attributes = before.slice(opened.index) + text.slice(end, end + NEARBY).split(/(?<!=)>/)[0];
    const tag = `${source.file} <${[opened[1], ...(attributes.match(STYLING) ?? [])].join(' ')}>`;
    return { name: tag, tag };
  }
  const block = before.replace(/\/\*.*?\*\//gs, '').match(/([^{};\n]*)\s*\{[^{}]*$/)?.[1] ?? '';
  return { name: `${source.file} ${block.replace(/.*<style[^>]*>/, '')}` };
}
