/** A subagent's own tools are seen one by one. */
const WRITES_NOTHING = /^(Read|Glob|Grep|Agent|Task\w*|TodoWrite|ToolSearch|Skill|WebFetch|WebSearch)$/;
const WRITES_ONE_FILE = /^(Edit|MultiEdit|Write|NotebookEdit)$/;

/** What one of Claude Code's tools may write to. */
export function reachOf(tool: string): 'nothing' | 'file' | 'folder' {
  if (WRITES_NOTHING.test(tool)) return 'nothing';
  return WRITES_ONE_FILE.test(tool) ? 'file' : 'folder';
}
