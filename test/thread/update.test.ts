import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftText, type Message } from '../../src/input/composer/state.js';
import type { Event } from '../../src/protocol/event.js';
import type { Effect, ThreadAction } from '../../src/thread/actions.js';
import { unsentMessages } from '../../src/thread/outbox.js';
import { createThread, promptOf, type Thread } from '../../src/thread/thread.js';
import { updateThread } from '../../src/thread/update.js';
import { FUZZ } from '../support/fuzz.js';

const GOAL = { objective: 'Win', status: 'active', tokensUsed: 0, timeUsedSeconds: 0, tokenBudget: undefined };
const REQUEST = { id: 7, method: 'item/commandExecution/requestApproval', params: {} };

const message = (text: string): Message => ({ ...promptOf(text), kind: text.startsWith('/') ? 'command' : 'prompt' });
const enter = (text: string): ThreadAction => ({ type: 'enter', message: message(text), awaitsTurnEnd: false });
const tab = (text: string): ThreadAction => ({ type: 'enter', message: message(text), awaitsTurnEnd: true });
const heard = (...events: Event[]): ThreadAction => ({ type: 'events', events });
const started = (turnId = 't1') => heard({ type: 'turnStarted', turnId });
const ended = (outcome: 'completed' | 'interrupted' | 'failed', turnId = 't1') =>
  heard({ type: 'turnEnded', turnId, outcome });
const ESC: ThreadAction = { type: 'interrupt' };

/** A number among the actions lets that many milliseconds pass. */
function play(actions: (ThreadAction | number)[], start: Partial<Thread> = {}) {
  let thread = createThread({ id: 'thread', ...start });
  let now = 1_000_000;
  const effects: Effect[] = [];
  for (const action of actions) {
    now += typeof action === 'number' ? action : 1;
    if (typeof action === 'number') continue;
    const step = updateThread(thread, action, now);
    thread = step.thread;
    effects.push(...step.effects);
  }
  return { thread, effects, did: effects.map(describeEffect), draft: draftText(thread.draft) };
}

function describeEffect(effect: Effect) {
  if (effect.type === 'startTurn')
    return `start ${'message' in effect.task ? effect.task.message.text : effect.task.kind}`;
  if (effect.type === 'steer') return `steer ${effect.steer.message.text}`;
  if (effect.type === 'interruptTurn') return `interrupt ${effect.turnId}`;
  return effect.type === 'runCommand' ? `run ${effect.message.text}` : effect.type;
}

describe('messages', () => {
  test('a prompt shows, and its turn runs, before Codex has answered', () => {
    const { thread, did } = play([enter('go')]);
    expect(did).toEqual(['start go']);
    expect(thread.history).toMatchObject([{ kind: 'user', text: 'go' }]);
    expect(thread.run.turn).toBeDefined();
  });

  test('a steer waits for the id of the turn', () => {
    expect(play([enter('go'), enter('left')]).did).toEqual(['start go']);
    expect(play([enter('go'), enter('left'), started()]).did).toEqual(['start go', 'steer left']);
  });

  test('a queued prompt waits until the command before it has ended', () => {
    const queue = [enter('go'), started(), tab('/permissions'), tab('look'), ended('completed')];
    expect(play(queue).did).toEqual(['start go', 'run /permissions']);
    expect(play([...queue, { type: 'commandEnded' }]).did).toEqual(['start go', 'run /permissions', 'start look']);
  });

  test('a steer that Esc hurries along does not overtake a queued command either', () => {
    const { did } = play([enter('go'), started(), tab('/model'), enter('left'), ESC, ended('interrupted')]);
    expect(did.at(-1)).toBe('run /model');
    expect(did).not.toContain('start left');
  });

  test('nothing is sent until the thread is open, and Esc takes it back meanwhile', () => {
    expect(play([tab('go'), { type: 'link', link: 'attached' }], { link: 'opening' }).did).toEqual(['start go']);
    expect(play([tab('go'), ESC], { link: 'opening' })).toMatchObject({ did: [], draft: 'go' });
  });

  test('a refused prompt, and all behind it, go back to the draft', () => {
    const first = play([enter('go'), tab('next')]);
    const [effect] = first.effects;
    if (effect?.type !== 'startTurn') throw new Error('No turn was started.');
    const refusal = { type: 'taskRefused', task: effect.task, startedAt: effect.startedAt, reason: 'No.' } as const;
    expect(play([refusal], first.thread).draft).toBe('go\nnext');
  });

  test('every prompt is sent, waiting or back in the draft, whatever happens', () => {
    const happening = fc.constantFrom('enter', 'tab', 'esc', 'start', 'complete', 'stop', 'fail', 'die', 'back');
    fc.assert(
      fc.property(fc.array(happening, { maxLength: 30 }), (happenings) => {
        let turn = 0;
        const typed: string[] = [];
        const word = () => typed[typed.push(`word${typed.length}.`) - 1] ?? '';
        const makers = {
          enter: () => enter(word()),
          tab: () => tab(word()),
          esc: () => ESC,
          start: () => started(`t${++turn}`),
          complete: () => ended('completed', `t${turn}`),
          stop: () => ended('interrupted', `t${turn}`),
          fail: () => ended('failed', `t${turn}`),
          die: (): ThreadAction => ({ type: 'serverEnded' }),
          back: (): ThreadAction => ({ type: 'link', link: 'attached' }),
        };
        const { thread, did, draft } = play(happenings.map((name) => makers[name]()));
        const kept = [
          ...did.filter((each) => each.startsWith('start')),
          draft,
          ...unsentMessages(thread).map(({ text }) => text),
        ];
        for (const text of typed) expect(kept.join()).toContain(text);
      }),
      FUZZ,
    );
  });
});

describe('Esc', () => {
  test('is held until the turn has an id', () => {
    expect(play([enter('go'), ESC]).did).toEqual(['start go']);
    expect(play([enter('go'), ESC, started()]).did).toEqual(['start go', 'interrupt t1']);
  });

  test('sends nothing that was queued, even if the turn completes first', () => {
    const { did, draft } = play([enter('go'), started(), tab('next'), ESC, ended('completed')]);
    expect(did).not.toContain('start next');
    expect(draft).toBe('next');
  });

  test('pauses a goal before it interrupts', () => {
    expect(play([started(), ESC], { goal: GOAL }).did).toEqual(['pauseGoal', 'interrupt t1']);
  });

  test('between two turns of a goal, stops the one that was on its way, but not one that comes later', () => {
    expect(play([ESC, started()], { goal: GOAL }).did).toContain('interrupt t1');
    expect(play([ESC, 5000, started()], { goal: GOAL }).did).not.toContain('interrupt t1');
  });

  test('pauses a goal that the model was just setting, but not one that the user then resumes', () => {
    expect(play([started(), ESC, { type: 'goal', goal: GOAL }]).did).toContain('pauseGoal');
    const resumed = play([started(), ESC, ended('interrupted'), enter('/goal resume'), { type: 'goal', goal: GOAL }]);
    expect(resumed.did).not.toContain('pauseGoal');
  });

  test('pressed while the link is down is sent when it is back', () => {
    const lost: ThreadAction[] = [started(), { type: 'link', link: 'reconnecting' }, ESC];
    expect(play(lost).did).toEqual([]);
    expect(play([...lost, { type: 'link', link: 'attached' }]).did).toEqual(['interrupt t1']);
  });
});

describe('requests', () => {
  const asked: ThreadAction[] = [started(), { type: 'requested', request: REQUEST }];
  const yes: ThreadAction = { type: 'decide', requestId: 7, decision: { response: 'yes' } };

  test('are answered once', () => {
    expect(play([...asked, yes, yes]).did).toEqual(['announceRequest', 'answer']);
  });

  test("another client's answer is not called ours, and ours is then not sent", () => {
    const { did, thread } = play([...asked, { type: 'requestResolved', requestId: 7, hasOtherClients: true }, yes]);
    expect(did).toEqual(['announceRequest']);
    expect(thread.history).toMatchObject([{ text: 'That request was settled from another window.' }]);
  });

  test('a thread that is only watched asks nothing of the server', () => {
    const { effects, draft } = play([...asked, yes, enter('go'), ESC, ended('interrupted')], {
      link: 'watching',
      goal: GOAL,
    });
    expect(effects.filter(({ to }) => to === 'server')).toEqual([]);
    expect(draft).toBe('go');
  });
});

test('a lost link claims no ending, and a dead server leaves its turn unfinished', () => {
  expect(play([started(), { type: 'link', link: 'reconnecting' }]).thread.run.turn).toBeDefined();
  expect(play([started(), { type: 'serverEnded' }]).thread.run.outcome).toBe('unfinished');
});
