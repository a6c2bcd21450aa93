import { InputError } from '../../model/errors.js';

export interface FigmaAddress {
  key: string;
  /** The one page, section or frame that is wanted. */
  nodeId?: string;
}

const KEY = /^[A-Za-z0-9]{10,128}$/;
const PATH = /^\/(?:design|file|proto)\/(\w+)(?:\/branch\/(\w+))?/;

/** Only the key and the node are taken from a link. Nothing is ever sent to the link's own host. */
export function parseAddress(typed: string): FigmaAddress {
  const text = typed.trim();
  if (KEY.test(text)) return { key: text };
  const link = /^https?:\/\//i.test(text) ? text : `https://${text}`;
  const url = URL.canParse(link) ? new URL(link) : undefined;
  const [, file, key = file] = (url && /(^|\.)figma(-gov)?\.com$/.test(url.hostname) && PATH.exec(url.pathname)) || [];
  // What was typed is not repeated, as it may be the token, pasted in the wrong place.
  if (!url || !key || !KEY.test(key)) {
    throw new InputError(
      '--figma takes the link of a design file, such as https://www.figma.com/design/<key>/<name>, or its key.',
    );
  }
  return { key, nodeId: url.searchParams.get('node-id')?.replaceAll('-', ':') || undefined };
}
