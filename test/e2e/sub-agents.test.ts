import { test } from 'vitest';
import { answer } from '../support/answer.js';
import { processTree, stillRunning } from '../support/processes.js';
import { openSession } from '../support/session.js';
import { call, gate, type ModelRequest, promptsIn, run, type Step, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';

const TASK = 'Count the files';
const AGENT_TOOLS = { namespace: 'multi_agent_v1' };
const SPAWN = [call('spawn_agent', { message: TASK }, AGENT_TOOLS)];

function isChild(request: ModelRequest): boolean {
  return promptsIn(request).includes(TASK);
}

function toolOutputs({ input }: ModelRequest): string[] {
  return input.filter(({ type }) => type === 'function_call_output').map(({ output }) => String(output));
}

function childStep(request: ModelRequest): Step {
  if (toolOutputs(request).length > 0) return [gate('child answers'), say('There are four.')];
  return [gate('child starts'), say('The child is counting.', { phase: 'commentary' }), run('echo in-the-child')];
}

test.concurrent("a child's turn neither ends nor shows in its parent's", async (context) => {
  function steps(request: ModelRequest): Step {
    if (isChild(request)) return childStep(request);
    const [spawned, waited] = toolOutputs(request);
    if (!spawned) return SPAWN;
    if (!waited) return [call('wait_agent', { targets: [JSON.parse(spawned).agent_id] }, AGENT_TOOLS)];
    return [say('The child is back.', { phase: 'commentary' }), gate('parent'), say('Finished.')];
  }
  const { terminal, world } = await openSession({ june: true, steps, prompt: 'Delegate', rows: 60 }, context);
  await terminal.waitFor(/Spawned.*Waiting/s);
  world.model.open('child starts');
  world.model.open('child answers');
  await terminal.waitFor(/The child is back\..*esc to interrupt/s);
  world.model.open('parent');
  await terminal.waitFor('Finished.');
  context.expect(terminal.text()).not.toMatch(/in-the-child|is counting|› Count the files/);
});

test.concurrent('a child that outlives the turn leaves the session idle', async (context) => {
  function steps(request: ModelRequest): Step {
    if (isChild(request)) return childStep(request);
    return toolOutputs(request).length > 0 ? [say('Finished.')] : SPAWN;
  }
  const { terminal, world } = await openSession({ june: true, steps, prompt: 'Delegate', rows: 60 }, context);
  await terminal.waitFor('Finished.');
  await terminal.waitForGone('esc to interrupt');
  const idleFrom = terminal.raw.length;
  world.model.open('child starts');
  await world.model.reached('child answers');
  // A request of our own comes back behind whatever the child has sent.
  terminal.submit('/mcp');
  await terminal.waitFor('MCP');
  context.expect(terminal.raw.slice(idleFrom)).not.toMatch(/is counting|to interrupt/);
  context.expect(terminal.text()).not.toContain('Ran echo');
});

test.concurrent("a child's approval says whose it is, and Esc stops a child that the turn waits for", async (context) => {
  function steps(request: ModelRequest): Step {
    if (isChild(request))
      return [run('sleep 1007', { sandbox_permissions: 'require_escalated', justification: 'Ok?' })];
    const [spawned] = toolOutputs(request);
    return spawned ? [call('wait_agent', { targets: [JSON.parse(spawned).agent_id] }, AGENT_TOOLS)] : SPAWN;
  }
  const options = { steps, prompt: 'Delegate', approval: 'on-request', sandbox: 'read-only' } as const;
  const { terminal } = await openSession({ ...options, june: true }, context);
  await answer(terminal, /Waiting for.*\$ sleep 1007\s+Agent: \w+\s+Reason: Ok\?/s, 'y');
  const findSleep = () => processTree(terminal.pid).filter(({ command }) => command.startsWith('sleep 1007'));
  await context.expect.poll(findSleep).not.toEqual([]);
  const sleeping = findSleep();
  terminal.press(KEY.esc);
  await context.expect.poll(() => stillRunning(sleeping)).toEqual([]);
});
