// A prompt hook. It suggests the loop when a Claude Design hand-off is mentioned, and never holds up a prompt.
import { json } from 'node:stream/consumers';

const HAND_OFF =
  /\bclaude[\s_-]design\b(?![\s-]+(?:a|an|the|my|our|this|some)\s)|claude\.ai\/design\b|anthropic\.com\/v1\/design\/|hand-?off\.(?:zip|tar\.gz)\b|\.dc\.html\b/i;
const IN_THE_LOOP = /^\s*\/(?:design-gate:)?design-loop\b/;

const additionalContext = `This prompt seems to mention a Claude Design hand-off. If the user wants it built, suggest \
/design-loop, which builds it and then measures the result against the export. The tool design_check takes the \
export's zip or folder as "reference", once it is inside the project.`;

const { prompt } = (await json(process.stdin).catch(() => undefined)) ?? {};
if (typeof prompt === 'string' && HAND_OFF.test(prompt) && !IN_THE_LOOP.test(prompt)) {
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext } }));
}
