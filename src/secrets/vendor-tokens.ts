import type * as Preset from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { load } from '../markdown/on-demand.js';

const LONG_WORD = /(?<![\w-])[\w-]{2}[\w.+=-]{20}[\w.+/=-]*/g;
/** A random word has a long unbroken run, or both capitals and digits. */
const RANDOM = /[A-Za-z0-9]{20}|^(?=\D*\d)(?=[^A-Z]*[A-Z])/;

let findTokens: ((content: string) => Set<string>) | undefined;

/** Replaces the tokens of the services that secretlint knows. Only words that could be one are shown to its rules. */
export function replaceVendorTokens(text: string, mask: string): string {
  const words = text.match(LONG_WORD)?.filter((word) => RANDOM.test(word));
  if (!words?.length) return text;
  findTokens ??= createFinder();
  const holders = findTokens(words.join('\n'));
  if (holders.size === 0) return text;
  // The word may start with a variable's name.
  return text.replace(LONG_WORD, (word) =>
    holders.has(word) ? (/^\w{1,40}=(?=.{20})/.exec(word)?.[0] ?? '') + mask : word,
  );
}

/** Gives the lines that hold a token. secretlint's own runner is asynchronous, but its rules are not. */
function createFinder(): (content: string) => Set<string> {
  const { rules } = load<typeof Preset>('@secretlint/secretlint-rule-preset-recommend');
  const starts: number[] = [];
  const context = {
    createTranslator: () => () => '',
    report: ({ range }: { range: readonly [number, number] }) => starts.push(range[0]),
  } as unknown as SecretLintRuleContext;
  const scanners = rules.filter(({ meta }) => meta.type === 'scanner').map((rule) => rule.create(context, {}));
  return (lines) => {
    const content = `${lines}\n`;
    for (const scanner of scanners) scanner.file?.({ content } as SecretLintSourceCode);
    const lineAt = (at: number): string => content.slice(content.lastIndexOf('\n', at) + 1, content.indexOf('\n', at));
    return new Set(starts.splice(0).map(lineAt));
  };
}
