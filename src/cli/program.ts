import { Command, type CommanderError } from 'commander';
import { UserError } from '../errors.js';
import { CODEX_COMMANDS, reasonToRefuse } from './codex-only.js';
import { COMMANDS, ROOT } from './commands.js';
import { createOption, isKnownFlag, type Options, withFolders } from './options.js';
import { type CommandSpec, refuseConflicts, refuseOthers } from './usage.js';

/** Parses a command line, given without `node` and the script, and runs its command. It throws instead of exiting. */
export async function runCommandLine(argv: readonly string[]): Promise<number> {
  let exitCode = 0;
  const root = new Command(ROOT.name)
    .enablePositionalOptions()
    .helpCommand(true)
    .configureOutput({ outputError: () => {} });

  function define(command: Command, spec: CommandSpec): void {
    command.description(spec.summary).aliases(spec.aliases ?? []);
    // Building the options of every command would delay the start of Codex.
    const isNamed = command === root || [spec.name, ...command.aliases()].some((name) => argv.includes(name));
    for (const name of isNamed ? spec.options : []) command.addOption(createOption(name));
    for (const [name, help] of spec.words) command.argument(name, help);
    command.addHelpText('after', `\nExamples:\n${spec.examples.map((example) => `  ${example}`).join('\n')}`);
    command.exitOverride((error) => {
      throw explained(error, spec);
    });
    command.action(async () => {
      exitCode = await run(command, spec, argv.includes('--'));
    });
  }

  define(root, ROOT);
  for (const spec of COMMANDS) define(root.command(spec.name), spec);
  const [first, ...others] = CODEX_COMMANDS;
  const codexOnly = root.command(first, { hidden: true }).aliases(others).helpOption(false);
  codexOnly.allowUnknownOption().allowExcessArguments();
  codexOnly.action(() => {
    throw new UserError(`\`${root.args[0]}\` is a command of Codex itself. Run \`codex ${root.args[0]}\`.`);
  });
  await root.parseAsync(argv, { from: 'user' });
  return exitCode;
}

async function run(command: Command, spec: CommandSpec, isLiteral: boolean): Promise<number> {
  const options = mergeOptions(command.parent ? givenOptions(command.parent) : {}, givenOptions(command));
  if (options.version) return (await import('./version.js')).printVersions(options);
  refuseOthers(options, spec.options, `\`${spec.name}\``);
  refuseConflicts(options);
  const checked = withFolders(options);
  const handler = await spec.load();
  return handler(command.args, checked, isLiteral);
}

/** A flag that Codex or another command has is refused with the reason, and not as unknown. */
function explained(error: CommanderError, spec: CommandSpec): Error {
  const flag = /^error: unknown option '(-[\w-]+)['=]/.exec(error.message)?.[1] ?? '';
  const reason = reasonToRefuse(flag, spec.name);
  if (reason !== undefined) return new UserError(`${flag} is refused: ${reason}`);
  const context = spec === ROOT ? 'a session. Put it after the command that it is for' : `\`${spec.name}\``;
  return isKnownFlag(flag) ? new UserError(`${flag} does not apply to ${context}.`) : error;
}

/** Commander also reports a `--no-…` flag that was not given. */
function givenOptions(command: Command): Record<string, unknown> {
  const given = Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli');
  const { yolo, ...options } = Object.fromEntries(given);
  return yolo ? { ...options, dangerouslyBypassApprovalsAndSandbox: true } : options;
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
