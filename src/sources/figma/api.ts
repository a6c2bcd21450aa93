import { setTimeout as sleep } from 'node:timers/promises';
import { isLoopback } from '../../model/address.js';
import { BlockedError, InputError } from '../../model/errors.js';

const TIMEOUT_MS = 120_000;
const MOST_MEGABYTES = 200;
const MOST_RETRIES = 2;
const LONGEST_WAIT_SECONDS = 60;
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const GET_A_TOKEN =
  'Make a personal access token with the scope file_content:read in your Figma settings, and set FIGMA_TOKEN to it.';

/** Figma's REST API. The token goes to its host alone, and into no message. */
export class FigmaApi {
  readonly #token: string;
  readonly #origin: string;

  constructor(
    origin: string,
    private readonly onWait: (seconds: number) => void,
  ) {
    this.#token = process.env.FIGMA_TOKEN?.trim() ?? '';
    if (!this.#token) throw new BlockedError('FIGMA_TOKEN is not set.', GET_A_TOKEN);
    // fetch() would quote a header that it can't send.
    if (!/^[!-~]+$/.test(this.#token))
      throw new BlockedError('FIGMA_TOKEN has a space or a character that no token has.', GET_A_TOKEN);
    const api = process.env.DESIGN_GATE_FIGMA_API || origin;
    const url = URL.canParse(api) ? new URL(api) : undefined;
    if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLoopback(url))) {
      throw new InputError(`DESIGN_GATE_FIGMA_API must be an https:// address, such as ${origin}.`);
    }
    this.#origin = url.origin;
  }

  async get<Reply>(path: string, query: Record<string, string> = {}): Promise<Reply> {
    const url = new URL(`/v1/${path}`, this.#origin);
    url.search = String(new URLSearchParams(query));
    for (let retries = 0; ; retries++) {
      // A redirect that was followed would take the token along.
      const { response, body } = await this.#fetch(url, {
        headers: { 'X-Figma-Token': this.#token },
        redirect: 'manual',
      });
      const reply = parseJson(body);
      if (response.ok && reply) return reply as Reply;
      const wait = Number.parseFloat(response.headers.get('retry-after') ?? '');
      if (response.status !== 429 || retries === MOST_RETRIES || !(wait <= LONGEST_WAIT_SECONDS)) {
        throw explain(response.status, this.#withoutToken(reply?.err ?? reply?.message ?? ''), wait);
      }
      this.onWait(wait);
      await sleep(wait * 1000);
    }
  }

  /** Rendered pictures are on another host, which gets no token. */
  async download(link: string): Promise<Buffer> {
    const url = URL.canParse(link) ? new URL(link) : undefined;
    const isLocal = this.#origin.startsWith('http:') && url?.protocol === 'http:' && isLoopback(url);
    if (!url || (url.protocol !== 'https:' && !isLocal)) throw new InputError('Figma gave no https:// address for it.');
    const { response, body } = await this.#fetch(url, {});
    if (!response.ok) throw new InputError(`${url.origin} answered with status ${response.status}.`);
    if (!body.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE))
      throw new InputError(`${url.origin} sent no PNG.`);
    return body;
  }

  async #fetch(url: URL, init: RequestInit): Promise<{ response: Response; body: Buffer }> {
    try {
      const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
      return { response, body: await readBody(response) };
    } catch (error) {
      if (error instanceof InputError || !(error instanceof Error)) throw error;
      const { message } = error.cause instanceof Error ? error.cause : error;
      throw new InputError(`${url.origin} did not answer: ${this.#withoutToken(message)}.`);
    }
  }

  #withoutToken(text: unknown): string {
    return String(text).replaceAll(this.#token, '[token]').replace(/\s+/g, ' ').slice(0, 200);
  }
}

async function readBody({ body, headers }: Response): Promise<Buffer> {
  const declared = Number(headers.get('content-length'));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (Math.max(size, declared) > MOST_MEGABYTES * 1e6) {
      throw new InputError(`Figma's answer is over ${MOST_MEGABYTES} MB. Give the link of one page or frame.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parseJson(body: Buffer): Record<string, unknown> | undefined {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

function explain(status: number, message: string, wait: number): Error {
  const said = `(${[status, message].filter(Boolean).join(', ')})`;
  if (status === 401 || status === 403) {
    const next =
      'Check that FIGMA_TOKEN has not expired, has the scope file_content:read, and is of an account that can open the file.';
    return new BlockedError(`Figma refused access ${said}.`, next);
  }
  if (status === 404) return new InputError(`Figma has no such file ${said}. Check the link.`);
  if (status === 429) return new InputError(`Figma's rate limit is reached ${said}. Try again ${inTime(wait)}.`);
  if (status < 300) return new InputError("Figma's answer is not JSON.");
  if (status < 400)
    return new InputError(`Figma answered with a redirect ${said}, which is not followed with a token.`);
  const advice = status === 400 ? 'For a large file, give the link of one page or frame.' : 'Try again later.';
  return new InputError(`Figma could not answer ${said}. ${advice}`);
}

function inTime(seconds: number): string {
  if (Number.isNaN(seconds)) return 'later';
  const [unit, size] = seconds > 172_800 ? ['day', 86_400] : seconds > 7200 ? ['hour', 3600] : ['minute', 60];
  return new Intl.RelativeTimeFormat('en').format(
    Math.max(1, Math.ceil(seconds / size)),
    unit as Intl.RelativeTimeFormatUnit,
  );
}
