import { onTestFinished, type TestContext } from 'vitest';
import { type SharedServer, startSharedServer } from './daemon.js';
import { CLI } from './paths.js';
import { Terminal, type TerminalOptions, type Wanted } from './terminal.js';
import { createWorld, type World, type WorldOptions } from './world.js';

export interface SessionOptions extends WorldOptions, Omit<TerminalOptions, 'cwd' | 'env'> {
  readonly args?: readonly string[];
  /** What shows once it has started: by default, the model's name. */
  readonly ready?: Wanted;
  /** Submitted once it has started. */
  readonly prompt?: string;
}

export interface Session {
  readonly terminal: Terminal;
  readonly world: World;
}

/** Concurrent tests pass their own context: vitest cannot tell them apart. */
type Cleanup = Pick<TestContext, 'onTestFinished'>;

/** The built CLI on real Codex, in a world and a terminal that end with the test. */
export async function openSession(options: SessionOptions = {}, test: Cleanup = { onTestFinished }): Promise<Session> {
  const world = await openWorld(options, test);
  const terminal = openTerminal([process.execPath, CLI, ...(options.args ?? [])], { ...options, ...world }, test);
  await terminal.waitFor(options.ready ?? /gpt-\d/);
  if (options.prompt) terminal.submit(options.prompt);
  return { terminal, world };
}

export async function openWorld(options: WorldOptions = {}, test: Cleanup = { onTestFinished }): Promise<World> {
  const world = await createWorld(options);
  test.onTestFinished(world.close);
  return world;
}

/** A shared server that ends with the test. */
export async function openSharedServer(
  world: World,
  test: Cleanup = { onTestFinished },
  token?: string,
): Promise<SharedServer> {
  const server = await startSharedServer(world, token);
  test.onTestFinished(server.close);
  return server;
}

/** The built CLI in a world that is already there. */
export function openCli(
  world: World,
  args: readonly string[],
  test: Cleanup = { onTestFinished },
  options: Partial<TerminalOptions> = {},
): Terminal {
  const env = { ...world.env, ...options.env };
  return openTerminal([process.execPath, CLI, ...args], { cwd: world.cwd, cols: 110, rows: 60, ...options, env }, test);
}

export function openTerminal(
  command: readonly string[],
  options: TerminalOptions,
  test: Cleanup = { onTestFinished },
): Terminal {
  const terminal = new Terminal(command, options);
  test.onTestFinished(() => terminal.close());
  return terminal;
}
