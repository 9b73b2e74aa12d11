import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { answer } from '../support/answer.js';
import { CODEX_VERSION } from '../support/paths.js';
import { SCENARIOS, type Scenario, type ScenarioName } from '../support/scenarios.js';
import { openSession, type Session } from '../support/session.js';
import { KEY, pasted } from '../support/terminal.js';
import { faultsOf, saveSnapshot, snapshotFaults } from './screen-rules.js';

/** `shows` waits until the screen is right for the shot of that name. */
type Person = (stage: Session & { shows(shot: string): Promise<void> }) => Promise<void>;

const waitForEnd: Person = ({ shows }) => shows('done');

/** Watches the `sleep` that holds a scenario, then ends it. */
function wakeAt(shot: string, seconds: number): Person {
  return async ({ world, shows }) => {
    await shows(shot);
    world.wake(seconds);
    await shows('done');
  };
}

function openAt(shot: string, gate: string): Person {
  return async ({ world, shows }) => {
    await shows(shot);
    world.model.open(gate);
    await shows('done');
  };
}

const PEOPLE: Record<ScenarioName, Person> = {
  async background({ terminal, world, shows }) {
    await shows('status');
    world.model.open('write');
    await shows('waiting');
    world.model.open('answer');
    await terminal.waitFor('Finished.');
    await shows('done');
    terminal.submit('/ps');
    await shows('ps');
    terminal.submit('/stop');
    await shows('stopped');
  },
  async approvals({ terminal, shows }) {
    for (const [shot, key] of Object.entries({ command: 'y', patch: 'y', second: KEY.esc })) {
      await shows(shot);
      await answer(terminal, 'Yes, proceed', key);
    }
    await shows('declined');
  },
  async explore(stage) {
    await stage.shows('working');
    stage.world.model.open('start');
    await openAt('reasoning', 'thought')(stage);
  },
  async commands(stage) {
    await wakeAt('running', 2)(stage);
    stage.terminal.press(KEY.ctrl('t'));
    await stage.shows('transcript');
  },
  async parallel({ terminal, world, shows }) {
    await terminal.waitFor(/Running sleep 2.*Running sleep 0\.5|Running sleep 0\.5.*Running sleep 2/s);
    world.wake(0.5);
    await terminal.waitFor(/Ran sleep 0\.5.*Running sleep 2/s);
    world.wake(2);
    await shows('done');
  },
  async interrupt({ terminal, shows }) {
    await shows('running');
    terminal.press(KEY.esc);
    await shows('interrupted');
    terminal.submit('Carry on');
    await shows('done');
  },
  async steer(stage) {
    await stage.shows('running');
    stage.terminal.submit('Also check the docs');
    stage.terminal.paste('Then summarise');
    stage.terminal.press(KEY.tab);
    await wakeAt('queued', 5)(stage);
  },
  async shell({ terminal, shows }) {
    await terminal.type('!seq 1 60');
    terminal.press(KEY.enter);
    await shows('ran');
  },
  async plan({ terminal, shows }) {
    // A command waits for the thread, which the mode is a setting of.
    terminal.submit('/ps');
    await terminal.waitFor('No background terminals');
    terminal.press(KEY.shiftTab);
    await shows('mode');
    terminal.submit('Plan the work');
    await shows('question');
    await answer(terminal, 'Question 1/1', KEY.enter);
    await shows('done');
  },
  async keys({ terminal, shows }) {
    const clear = KEY.ctrl('u');
    const moves: [shot: string, ...keys: string[]][] = [
      ['done'],
      ['copied', KEY.ctrl('o')],
      ['shortcuts', '?'],
      ['slash', KEY.ctrl('u'), '/'],
      ['mention', clear, pasted('see @mat')],
      ['paste', clear, pasted('x'.repeat(5000))],
      ['vim-normal', clear, pasted('/vim'), KEY.enter],
      ['vim-insert', 'i'],
      ['raw', KEY.alt('r')],
    ];
    for (const [shot, ...keys] of moves) {
      for (const key of keys) terminal.press(key);
      await shows(shot);
    }
  },
  exploring: wakeAt('active', 2),
  mcp: wakeAt('calling', 1),
  hooks: wakeAt('running', 2),
  search: openAt('searching', 'found'),
  retry: openAt('reconnecting', 'answer'),
  failure: ({ shows }) => shows('failed'),
  script({ world, shows }) {
    world.wake(1);
    return shows('done');
  },
  wrapping: waitForEnd,
  patches: waitForEnd,
  todo: waitForEnd,
  markdown: waitForEnd,
};

for (const [name, person] of Object.entries(PEOPLE)) {
  const scenario: Scenario = SCENARIOS[name as ScenarioName];
  const canPlay = (scenario.only ?? CODEX_VERSION) === CODEX_VERSION;

  test.runIf(canPlay).concurrent(`${name} looks as it did in Codex`, async (context) => {
    const { terminal, world } = await openSession({ ...scenario, june: true, gatedSleep: true, rows: 100 }, context);
    async function shows(shot: string): Promise<void> {
      const id = `${name}.${shot}`;
      if (process.env.UPDATE_SCREENS) {
        await terminal.waitFor(() => faultsOf(id, terminal.styled()).length === 0);
        // There is nothing yet to compare with, so the screen is given time to settle.
        await sleep(1000);
        saveSnapshot(id, terminal.styled());
      }
      const faults = (): string[] => [faultsOf, snapshotFaults].flatMap((check) => check(id, terminal.styled()));
      // A wait that runs out is reported below, with what is wrong.
      const verdict = await terminal.waitFor(() => faults().length === 0).then(() => [], faults);
      context.expect(verdict, `${name}.${shot}\n${terminal.text()}\n`).toEqual([]);
    }
    await person({ terminal, world, shows });
  });
}
