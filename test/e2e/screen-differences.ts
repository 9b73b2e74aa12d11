export interface Rule {
  readonly has?: readonly string[];
  readonly once?: readonly string[];
  readonly lacks?: readonly string[];
}

/** Rows that we colour otherwise on purpose: a failed MCP call is red, and a background terminal's output is dim. */
export const OWN_COLORS = /^• Called docs\.broken|^ {2}└ status$/;

/** Shots in which we differ from Codex 0.141.0 on purpose, and what each must show instead. */
export const DIFFERENT: Readonly<Record<string, Rule>> = {
  'commands.running': { once: ['Running echo started', 'esc to interrupt'], lacks: ['Ran echo'] },
  'commands.transcript': { has: ['T R A N S C R I P T', '$ seq 1 40', '\n20\n', '✗ (2)'] },
  'parallel.done': { once: ['Ran sleep 2; echo slow', 'Ran sleep 0.5; echo quick'], lacks: ['Running'] },
  'patches.done': {
    once: [
      'Edited src/math.ts (+1 -1)',
      '2 +  return a + b;',
      'README.md → docs/README.md (+1 -1)',
      'Failed to apply patch',
    ],
    lacks: ['Edited 2 files'],
  },
  'search.done': { once: ['Searched the web for ink static component'], lacks: ['Searching'] },
  'script.done': { once: ['Read README.md', 'Ran sleep 1; seq 1 9', '… +5 lines'] },
  'interrupt.running': { once: ['Running echo waiting; sleep 25', 'esc to interrupt'] },
  'interrupt.interrupted': {
    once: ['■ Conversation interrupted'],
    has: ['echo waiting; sleep 25'],
    lacks: ['Ran echo', 'esc to interrupt', 'background terminal'],
  },
  'interrupt.done': { once: ['■ Conversation interrupted', '› Carry on', 'Finished.'], lacks: ['Ran echo'] },
  'steer.queued': { once: ['↳ Also check the docs', '↳ Then summarise', 'Running sleep 5'] },
  'steer.done': {
    once: ['Ran sleep 5', '› Also check the docs', 'Steered.', '› Then summarise', 'Finished.'],
    lacks: ['↳'],
  },
  'background.status': { has: ['1 background terminal running', 'esc to interrupt'] },
  'background.waiting': { once: ['Interacted with background terminal', 'Waiting for background terminal'] },
  'background.done': {
    once: ['Waited for background terminal', '1 background terminal running · /ps to view · /stop to close'],
    lacks: ['Running echo'],
  },
  'background.ps': { has: ['Background terminals', '• echo listening; cat'] },
  'background.stopped': { lacks: ['background terminal running'] },
  'approvals.command': {
    has: ['Would you like to run the following command?', '$ touch installed.txt', '1. Yes, proceed (y)'],
    lacks: ['Running touch'],
  },
  'approvals.patch': {
    has: ['You approved codex to run touch installed.txt', 'Would you like to make the following edits?', '1 +hello'],
  },
  'approvals.second': { once: ['Added hello.txt (+1 -0)', '$ rm notes.txt'] },
  'approvals.declined': { once: ['You canceled the request to run rm notes.txt'], lacks: ['Ran rm'] },
  'retry.reconnecting': { has: ['Reconnecting... 1/2', 'esc to interrupt'] },
  'failure.failed': { once: ['■ The model is not available.'], lacks: ['{"error"'] },
  'plan.mode': { has: ['Plan mode (shift+tab to cycle)'] },
  'plan.question': { has: ['Which part first?', 'Parser', 'Start with output.'] },
  'plan.done': { once: ['Proposed Plan', '1. Fix the parser', 'Implement this plan?'], lacks: ['<proposed_plan>'] },
  'keys.shortcuts': { has: ['ctrl + t', 'ctrl + g', 'shift + tab'] },
  'keys.slash': { has: ['/model'] },
  'keys.mention': { has: ['math.ts'], lacks: ['.git/'] },
  'keys.paste': { has: ['[Pasted Content 5000 chars]'] },
  'keys.vim-normal': { has: ['Vim: Normal'] },
  'keys.vim-insert': { has: ['Vim: Insert'] },
  'keys.raw': { has: ['Some **bold** text.'] },
};
