// Records what real Codex emits in each scenario: its `exec --json` stream, its app-server conversation
// (`{ms, dir, message}` a line) and the rollout that the conversation leaves.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { type BareClient, connect, type Message, textInput } from '../test/support/app-server.js';
import { CODEX, CODEX_VERSION, PROJECT } from '../test/support/paths.js';
import { SCENARIOS, SCRIPT_SCENARIOS, type Scenario } from '../test/support/scenarios.js';
import { createWorld, type World } from '../test/support/world.js';

const NEEDS_A_PERSON = ['interrupt', 'steer', 'approvals', 'shell', 'plan', 'review'];
const HAS_SCRIPTS = CODEX_VERSION !== '0.141.0';
const GATE_MS = 1500;
const OMITTED = '(instructions omitted)';

const { values: options } = parseArgs({
  options: {
    only: { type: 'string' },
    out: { type: 'string', default: path.join(PROJECT, `fixtures/codex-${CODEX_VERSION}`) },
  },
});

fs.mkdirSync(options.out, { recursive: true });
for (const [name, scenario] of Object.entries<Scenario>({ ...SCENARIOS, ...(HAS_SCRIPTS && SCRIPT_SCENARIOS) })) {
  const isWanted = options.only?.split(',').includes(name) ?? name !== 'keys';
  if (!isWanted || (scenario.only ?? CODEX_VERSION) !== CODEX_VERSION) continue;
  if (!NEEDS_A_PERSON.includes(name)) await record(name, scenario, recordExec);
  await record(name, scenario, recordConversation);
  console.log(`${name}: recorded`);
}

type Recorder = (world: World, scenario: Scenario, name: string) => Promise<Record<string, string[]>>;

async function record(name: string, scenario: Scenario, recorder: Recorder): Promise<void> {
  // The default model has no checklist unless it is switched on.
  const config = name === 'todo' && HAS_SCRIPTS ? '[tools.update_plan]\nenabled = true' : scenario.config;
  const world = await createWorld({ ...scenario, model: undefined, config });
  for (const output of scenario.steps.flat()) {
    const gate = output.kind === 'gate' ? output.name : 'until' in output && output.until;
    if (gate) world.model.reached(gate).then(() => setTimeout(world.model.open, GATE_MS, gate));
  }
  try {
    for (const [source, lines] of Object.entries(await recorder(world, scenario, name))) {
      const text = `${lines.join('\n')}\n`.replaceAll(world.root, '/home/dev').replaceAll(PROJECT, '/opt/codex-ink');
      fs.writeFileSync(path.join(options.out, `${name}.${source}.jsonl`), text);
    }
  } finally {
    world.close();
  }
}

async function recordExec({ cwd, env }: World, { args = [], prompt = '' }: Scenario): ReturnType<Recorder> {
  const settings = { cwd, env, extendEnv: false, stdin: 'ignore', lines: true, reject: false } as const;
  return { exec: (await execa(CODEX, ['exec', '--json', ...args, prompt], settings)).stdout };
}

async function recordConversation(world: World, scenario: Scenario, name: string): ReturnType<Recorder> {
  const startedAt = performance.now();
  const log: string[] = [];
  let react: ((message: Message) => void) | undefined;
  const client = await connect(world, (dir, message) => {
    const entry = { ms: Math.round(performance.now() - startedAt), dir, message };
    const shorten = (key: string, value: unknown): unknown => {
      if (key === 'item' && message.method === 'rawResponseItem/completed') return withoutInstructions(value);
      return key === 'developer_instructions' && isLong(value) ? OMITTED : value;
    };
    log.push(JSON.stringify(entry, shorten));
    if (dir === 'in') react?.(message);
  });
  const config = name === 'hooks' ? { bypass_hook_trust: true } : undefined;
  const started = await client.request('thread/start', { config, experimentalRawEvents: true });
  await new Promise<void>((onEnd) => {
    react = playPerson(client, name, onEnd);
    const threadId = started?.thread?.id;
    const turn = { threadId, input: textInput(scenario.prompt ?? 'Plan the work') };
    const settings = { model: started?.model, reasoning_effort: null, developer_instructions: null };
    if (name === 'shell') client.request('thread/shellCommand', { threadId, command: 'seq 1 60' });
    else
      client.request('turn/start', name === 'plan' ? { ...turn, collaborationMode: { mode: 'plan', settings } } : turn);
  });
  // Some events trail the end of the turn.
  await sleep(500);
  const conversation = [...log];
  await client.close();
  const rollout = fs
    .readFileSync(world.rollouts().find((file) => file.includes(started?.thread?.id ?? '')) ?? '', 'utf8')
    .trimEnd()
    .split('\n');
  return { 'app-server': conversation, rollout: rollout.map(withoutPrompts) };
}

function playPerson(client: BareClient, name: string, onEnd: () => void): (message: Message) => void {
  const decisions = ['accept', 'accept', 'cancel'];
  let turnId: string | undefined;
  let hasActed = false;
  return ({ id, method, params }) => {
    if (method === 'turn/started') turnId = params?.turn?.id;
    if (method === 'turn/completed') onEnd();
    if (method?.endsWith('requestApproval')) client.send({ id, result: { decision: decisions.shift() } });
    if (method === 'item/tool/requestUserInput')
      client.send({ id, result: { answers: { scope: { answers: ['Parser'] } } } });
    if (params?.item?.type !== 'commandExecution' || hasActed) return;
    hasActed = true;
    const { threadId } = params;
    if (name === 'interrupt') setTimeout(client.request, 700, 'turn/interrupt', { threadId, turnId });
    if (name === 'steer')
      client.request('turn/steer', { threadId, expectedTurnId: turnId, input: textInput('Also check the docs') });
  };
}

function withoutPrompts(line: string): string {
  const entry = JSON.parse(line);
  return entry.type === 'event_msg' ? line : JSON.stringify({ ...entry, payload: withoutInstructions(entry.payload) });
}

/** Codex's own prompts are long, and are its makers' text: a recording keeps only their place. */
function withoutInstructions(payload: unknown): unknown {
  const { type = '', role } = payload as { type?: string; role?: string };
  if (/call/.test(type) || role === 'assistant') return payload;
  return JSON.parse(JSON.stringify(payload, (key, value) => (key === 'tools' || isLong(value) ? OMITTED : value)));
}

function isLong(value: unknown): boolean {
  return typeof value === 'string' && value.length > 400;
}
