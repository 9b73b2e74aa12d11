/** The arguments that are not options. `valued` lists, with spaces between, the options that take the next argument. */
export function operandsOf(args: readonly string[], valued = ''): string[] {
  const takesValue = valued.split(' ');
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '--') return operands.concat(args.slice(at + 1));
    if (!arg.startsWith('-')) operands.push(arg);
    else if (takesValue.includes(arg)) at++;
  }
  return operands;
}

/** What follows each use of the options that `names` lists. */
export function valuesOf(args: readonly string[], names: string): string[] {
  const options = names.split(' ');
  return args.filter((_, at) => at > 0 && options.includes(args[at - 1] ?? ''));
}

export const AWK_VALUED = '-F -v -f --field-separator --assign --file';
export const SED_VALUED = '-e -f --expression --file';
