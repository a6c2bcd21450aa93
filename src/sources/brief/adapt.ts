import { readFile } from 'node:fs/promises';
import { loadDesignFrom } from '../../design/load.js';
import { findSystem, listSystems } from '../../design/systems/library.js';
import { mapValues } from '../../model/collections.js';
import type { Draft } from '../draft/draft.js';
import { complete, type Kit } from './complete.js';
import { assumptionsOf, type Concept, titleOf } from './concept.js';
import { draftOfSystem, proseOf } from './from-system.js';
import { primaryFamily, READABLE, readable } from './shades.js';
import { readBrief } from './words.js';

const CORNERS = { square: { control: '0px', panel: '0px' }, round: { control: '14px', panel: '24px' } };

/** With no model: the named system, or the one that the brief's words suggest, with the colour and corners that it asks for. */
export async function adaptSystem(brief: string, named: string | undefined, root: string): Promise<Concept> {
  const { system, color, corners } = readBrief(brief);
  const name = named ?? system.name;
  const found = findSystem(
    name,
    (await listSystems(root)).filter(({ from }) => named || from === 'built-in'),
  );
  const design = await loadDesignFrom(found?.file ?? name, root);
  const text = found?.from === 'built-in' && found.file ? await readFile(found.file, 'utf8') : '';
  const prose = proseOf(text);

  let kit = complete({
    ...draftOfSystem(design),
    name: titleOf(brief),
    description: `Adapted from ${design.name}.`,
    prose,
  });
  if (color) kit = complete(recoloured(kit, color));
  if (corners) kit = complete(withCorners(kit, CORNERS[corners]));

  const reason =
    system.words.length > 0
      ? `picked for ${system.words.map((word) => `"${word}"`).join(', ')}`
      : 'the default, as no word of the brief suggests another';
  const changes = [color && 'colour', corners && 'corners'].filter(Boolean).join(' and ');
  return {
    kit,
    assumptions: { ...assumptionsOf(kit), brand: prose?.Brand ?? `that of ${design.name}` },
    origin: `No model was used. This is the system "${name}" (${named ? 'as asked' : reason})${changes && `, with the brief's ${changes}`}.`,
  };
}

function recoloured(kit: Kit, primary: string): Draft {
  const { colors, components } = kit;
  const ratio = kit.contrast ?? READABLE;
  const family = primaryFamily(primary);
  const link = readable(primary, [colors.canvas, colors.surface], ratio);
  const button = components['button-primary'];
  const refocused = mapValues(components, (variant) => ({
    ...variant,
    focus: variant.focus && { outlineColor: link },
  }));
  return {
    ...kit,
    colors: { ...colors, ...family, link, focus: link },
    components: {
      ...refocused,
      'button-primary': {
        // A glow or a ledge in the old colour would clash with the new one.
        resting: { ...button.resting, backgroundColor: primary, textColor: family['on-primary'], boxShadow: undefined },
        hover: { backgroundColor: family['primary-hover'] },
        focus: { outlineColor: link },
        active: { backgroundColor: family['primary-active'] },
      },
    },
    prose: { ...kit.prose, Colors: undefined },
  };
}

function withCorners(kit: Kit, rounded: { control: string; panel: string }): Draft {
  const components = mapValues(kit.components, (variant, name) => ({
    ...variant,
    resting: { ...variant.resting, rounded: name === 'card' ? rounded.panel : rounded.control },
  }));
  return { ...kit, rounded, components, prose: { ...kit.prose, Components: undefined } };
}
