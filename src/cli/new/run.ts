import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { requireKey } from '../../claude/client.js';
import { UnusableReply } from '../../claude/failures.js';
import { loadDesignFrom } from '../../design/load.js';
import { openSystem } from '../../design/systems/open.js';
import { InputError } from '../../model/errors.js';
import { heldBackByCi, isNested } from '../../refine/options.js';
import { adaptSystem } from '../../sources/brief/adapt.js';
import { askForDesign } from '../../sources/brief/ask.js';
import { complete, type Kit } from '../../sources/brief/complete.js';
import { assumptionLines, type Concept, titleOf } from '../../sources/brief/concept.js';
import { draftOfSystem } from '../../sources/brief/from-system.js';
import { askForProposal, asPage } from '../../sources/brief/proposal.js';
import { freeStylesheet, isEmptyPage } from '../../sources/brief/seed.js';
import { stylesheetOf } from '../../sources/brief/stylesheet.js';
import type { TemplateName } from '../../sources/brief/template-names.js';
import { stylesheetLink, templatePage } from '../../sources/brief/templates.js';
import { readBrief } from '../../sources/brief/words.js';
import { refuseTaken, saveFile } from '../../sources/draft/save.js';
import { writeDesign } from '../../sources/draft/write.js';
import { type Flags, optionsOf } from '../shared/flags.js';
import { withStatus } from '../shared/status.js';
import { fileOf, gapsOfProposal, globOf, keepInRoundZero } from './files.js';

export interface BriefFlags {
  out: string;
  system?: string;
  template?: TemplateName;
  implementer?: unknown;
  force?: boolean;
}

type Print = (text: string) => void;

/** One run from a brief. */
interface Job extends BriefFlags {
  brief: string;
  template: TemplateName;
  usesClaude: boolean;
  print: Print;
  written: string[];
}

const MOST_BRIEF_LENGTH = 10_000;

export async function newDesign(
  brief: string,
  flags: BriefFlags,
  print: Print,
): Promise<Pick<Concept, 'assumptions'> & Pick<Job, 'written'>> {
  const job = openJob(brief, flags, print);
  const { kit, assumptions } = await writeConcept(job);
  if (!(job.usesClaude && (await propose(kit, job)))) {
    const page = templatePage(job.template, titleOf(brief), `<style>\n${stylesheetOf(kit)}</style>`);
    const file = await keepInRoundZero('proposal.html', page);
    job.written.push(file);
    print(`${file} shows the design on the ${job.template} template.`);
  }
  return { assumptions, written: job.written };
}

/** Writes the design unless there is one, and the page if it is empty. Returns the flags of the loop that follows. */
export async function startLoop(
  brief: string,
  target: string,
  own: BriefFlags,
  given: Flags,
  print: Print,
): Promise<Flags> {
  if (given.resume) throw new InputError('--brief starts a new loop. Leave it out to --resume one.');
  const page = fileOf(target);
  const sheet = page && join(dirname(page), 'styles.css');
  const isEdited = Boolean(given.implementer ?? given.command ?? given.module);
  const editing = (...files: (string | undefined)[]): Flags =>
    isEdited && page && !given.editable ? { editable: files.flatMap((file) => (file ? globOf(file) : [])) } : {};
  const { loop } = optionsOf({ ...given, ...editing(page, sheet) });
  const job = openJob(brief, { ...own, implementer: heldBackByCi(loop) ? undefined : own.implementer }, print);

  const isKept = existsSync(job.out) && !job.force && !job.system;
  if (isKept) print(`${job.out} is kept as the design. Add --force to write a new one from the brief.`);
  const kit = isKept
    ? complete(draftOfSystem(await loadDesignFrom(job.out, process.cwd())))
    : (await writeConcept(job)).kit;
  const proposal = job.usesClaude && !given.reference ? await propose(kit, job) : undefined;
  const seeded = page && isEmptyPage(page) ? await seed(page, kit, proposal?.html, job) : [page, sheet];
  print('');
  return { ...given, ...editing(...seeded), design: job.out, ...(proposal && { reference: proposal.file }) };
}

function openJob(brief: string, flags: BriefFlags, print: Print): Job {
  if (isNested()) throw new InputError("A design can't be written by a command that the loop has started.");
  if (!/[\p{L}\p{N}]/u.test(brief))
    throw new InputError('The brief is empty. Say in a sentence what is being made, and for whom.');
  if (brief.length > MOST_BRIEF_LENGTH)
    throw new InputError(`The brief is over ${MOST_BRIEF_LENGTH} characters. Shorten it.`);
  const usesClaude = flags.implementer === 'claude';
  if (usesClaude) requireKey();
  return { ...flags, brief, template: flags.template ?? readBrief(brief).template, usesClaude, print, written: [] };
}

async function writeConcept({
  brief,
  template,
  system,
  out,
  force = false,
  usesClaude,
  print,
  written,
}: Job): Promise<Concept> {
  refuseTaken(out, force);
  const root = process.cwd();
  const base = usesClaude && system ? (await openSystem(system, root, process.env.OD_DAEMON_URL)).text : undefined;
  const concept = await (usesClaude
    ? withStatus('Claude is writing the design', askForDesign(brief, template, base, {}))
    : adaptSystem(brief, system, root));
  const lines = assumptionLines(concept);
  const text = writeDesign({ ...concept.kit, remarks: lines });
  const copy = await keepInRoundZero('DESIGN.md', text);
  await keepInRoundZero('prompt.md', `${concept.prompt ?? brief}\n`);
  await saveFile(out, text, force);
  written.push(out, copy);
  print(`${concept.origin}\n\n${lines.join('\n')}\n\nWrote ${out}.`);
  return concept;
}

/** Undefined where Claude drew nothing that passes the design. */
async function propose(
  kit: Kit,
  { brief, template, out, force = false, print, written }: Job,
): Promise<{ html: string; file: string } | undefined> {
  const wanted = join(dirname(out), 'design-proposal.html');
  const isTaken = existsSync(wanted) && !force;
  if (isTaken && written.length === 0 && (await gapsOfProposal(wanted, out)).length === 0) {
    print(`${wanted} is kept as the reference.`);
    return { html: readFileSync(wanted, 'utf8'), file: wanted };
  }

  let draft = '';
  const review = async (html: string): Promise<string[]> => {
    draft = await keepInRoundZero('proposal.html', html);
    return gapsOfProposal(draft, out);
  };
  const commission = { brief, template, design: readFileSync(out, 'utf8'), stylesheet: stylesheetOf(kit), review };
  try {
    const html = await withStatus('Claude is drawing the page', askForProposal(commission, {}));
    const file = isTaken ? draft : wanted;
    if (!isTaken) await saveFile(wanted, html, force);
    written.push(file);
    print(
      `Wrote ${file}, the visual proposal${isTaken ? `, and left ${wanted} as it is` : ''}. It serves as the reference.`,
    );
    return { html, file };
  } catch (error) {
    if (!(error instanceof UnusableReply)) throw error;
    print(`There is no visual proposal. ${error.message}`);
    return undefined;
  }
}

/** Returns the files of the new page. */
async function seed(
  page: string,
  kit: Kit,
  proposal: string | undefined,
  { brief, template, print }: Job,
): Promise<string[]> {
  if (existsSync(page)) await keepInRoundZero('page-before.html', readFileSync(page));
  if (proposal) {
    await saveFile(page, asPage(proposal), true);
    print(`Wrote ${page}, starting from the proposal.`);
    return [page];
  }
  const name = freeStylesheet((one) => join(dirname(page), one));
  const sheet = join(dirname(page), name);
  await saveFile(sheet, stylesheetOf(kit), true);
  await saveFile(page, templatePage(template, titleOf(brief), stylesheetLink(name)), true);
  print(`Wrote ${page} and ${sheet} from the ${template} template. Its copy is placeholder text, for you to replace.`);
  return [page, sheet];
}
