import type {
  GetFileNodesResponse,
  GetFileResponse,
  GetImagesResponse,
  GetLocalVariablesResponse,
} from '@figma/rest-api-spec';
import { slug } from '../../design/words/pattern.js';
import { BlockedError, InputError } from '../../model/errors.js';
import type { Draft } from '../draft/draft.js';
import { freeName } from '../draft/names.js';
import type { FigmaAddress } from './address.js';
import type { FigmaApi } from './api.js';
import { draftOfFile } from './draft.js';
import { type FigmaFile, screensIn } from './layers.js';
import { readVariables } from './variables.js';

const MOST_FRAMES = 20;

interface FigmaImport {
  draft: Draft;
  /** Fetches the pictures, each with a name that is safe for a file. */
  frames(): AsyncGenerator<{ name: string; png: Buffer }>;
}

/** It makes three requests. Only the one for the file must succeed, and other failures are passed to `note`. */
export async function importFigma(
  address: FigmaAddress,
  api: FigmaApi,
  note: (text: string) => void,
): Promise<FigmaImport> {
  const orNote = <Result>(work: Promise<Result>, describe: (error: Error) => string): Promise<Result | undefined> =>
    work.catch((error: unknown) => {
      if (!(error instanceof InputError || error instanceof BlockedError)) throw error;
      note(describe(error));
      return undefined;
    });

  const file = await readFile(address, api);
  const variables = await orNote(api.get<GetLocalVariablesResponse>(`files/${address.key}/variables/local`), (error) =>
    error instanceof BlockedError
      ? 'The values come from styles and layers. Variables need an Enterprise plan and the scope file_variables:read.'
      : `The values come from styles and layers, without variables. ${error.message}`,
  );
  const draft = draftOfFile(file, readVariables(variables?.meta));
  if (Object.keys({ ...draft.colors, ...draft.typography }).length === 0) {
    throw new InputError(`"${file.name}" shows no colour or text there, so it has no design to import.`);
  }

  async function* frames(): ReturnType<FigmaImport['frames']> {
    const all = screensIn(file.document);
    const screens = all.slice(0, MOST_FRAMES);
    if (all.length > MOST_FRAMES)
      note(`Only the first ${MOST_FRAMES} of ${all.length} frames are pictured. Link to one page or frame for others.`);
    if (screens.length === 0) return;
    const query = { ids: screens.map(({ id }) => id).join(), format: 'png', scale: '1', use_absolute_bounds: 'true' };
    const rendered = await orNote(
      api.get<GetImagesResponse>(`images/${address.key}`, query),
      ({ message }) => `No frame is pictured. ${message}`,
    );
    const names: Record<string, true> = {};
    for (const screen of rendered ? screens : []) {
      const name = freeName(names, slug(screen.name.slice(0, 60)) || 'frame');
      names[name] = true;
      const link = rendered?.images?.[screen.id];
      if (!link) note(`Figma could not render the frame "${screen.name}".`);
      const png =
        link &&
        (await orNote(api.download(link), ({ message }) => `The frame "${screen.name}" is not pictured. ${message}`));
      if (png) yield { name, png };
    }
  }
  return { draft, frames };
}

async function readFile({ key, nodeId }: FigmaAddress, api: FigmaApi): Promise<FigmaFile> {
  if (!nodeId) {
    const file = await api.get<GetFileResponse>(`files/${key}`);
    if (!file.document) throw new InputError("Figma's answer holds no document.");
    return file;
  }
  const { name, nodes } = await api.get<GetFileNodesResponse>(`files/${key}/nodes`, { ids: nodeId });
  const part = nodes?.[nodeId];
  if (!part)
    throw new InputError(`The Figma file has no layer ${nodeId}. Copy the link again, or leave out its node-id.`);
  return { ...part, name };
}
