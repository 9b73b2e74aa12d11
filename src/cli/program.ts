import { Command } from 'commander';
import { COMMANDS, ROOT } from './commands.js';
import { createOption, type Options } from './options.js';
import { type CommandSpec, refuseConflicts, refuseOthers } from './usage.js';

/** Builds the parser from the table of commands. It throws instead of exiting. */
export function createProgram(onExit: (code: number) => void): Command {
  const root = new Command(ROOT.name)
    .enablePositionalOptions()
    .helpCommand(true)
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  define(root, ROOT, onExit);
  for (const spec of COMMANDS) define(root.command(spec.name), spec, onExit);
  return root;
}

function define(command: Command, spec: CommandSpec, onExit: (code: number) => void): void {
  command.description(spec.summary);
  for (const [name, help] of spec.words) command.argument(name, help);
  for (const name of spec.options) command.addOption(createOption(name));
  command.addHelpText('after', `\nExamples:\n${spec.examples.map((example) => `  ${example}`).join('\n')}`);
  command.action(async () => {
    const options = mergeOptions(command.parent ? givenOptions(command.parent) : {}, givenOptions(command));
    if (options.version) return onExit(await (await import('./version.js')).printVersions(options));
    refuseOthers(options, spec.options, `\`${spec.name}\``);
    refuseConflicts(options);
    const handler = await spec.load();
    onExit(await handler(command.args, options));
  });
}

/** Commander also reports a `--no-…` flag that was not given. */
function givenOptions(command: Command): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli'),
  );
}

/** As in Codex, a flag may stand on either side of the subcommand. */
function mergeOptions(before: Record<string, unknown>, after: Record<string, unknown>): Options {
  const merged = { ...before };
  for (const [name, value] of Object.entries(after)) {
    const earlier = before[name];
    merged[name] = Array.isArray(earlier) ? earlier.concat(value) : value;
  }
  return merged;
}
