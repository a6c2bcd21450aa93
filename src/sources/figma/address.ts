import { InputError } from '../../model/errors.js';

export interface FigmaAddress {
  /** The origin of the API that has the file. */
  api: string;
  key: string;
  /** The one page, section or frame that is wanted. */
  nodeId?: string;
}

const COMMERCIAL_API = 'https://api.figma.com';
const GOVERNMENT_API = 'https://api.figma-gov.com';
const KEY = /^[A-Za-z0-9]{10,128}$/;
const PATH = /^\/(?:design|file|proto)\/(\w+)(?:\/branch\/(\w+))?/;

/** A link gives the key, the node, and which of Figma's two services has the file. Nothing is ever sent to the link's own host. */
export function parseAddress(typed: string): FigmaAddress {
  const text = typed.trim();
  if (KEY.test(text)) return { api: COMMERCIAL_API, key: text };
  const link = /^https?:\/\//i.test(text) ? text : `https://${text}`;
  const url = URL.canParse(link) ? new URL(link) : undefined;
  const [, file, key = file] = (url && /(^|\.)figma(-gov)?\.com$/.test(url.hostname) && PATH.exec(url.pathname)) || [];
  // What was typed is not repeated, as it may be the token, pasted in the wrong place.
  if (!url || !key || !KEY.test(key)) {
    throw new InputError(
      '--figma takes the link of a design file, such as https://www.figma.com/design/<key>/<name>, or its key.',
    );
  }
  const api = url.hostname.endsWith('figma-gov.com') ? GOVERNMENT_API : COMMERCIAL_API;
  return { api, key, nodeId: url.searchParams.get('node-id')?.replaceAll('-', ':') || undefined };
}
