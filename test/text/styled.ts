import type { Line } from '../../src/text/line.js';

/** A line as `«style|text»` runs. Blanks around a run are left outside it. */
export function styled(line: Line): string {
  const runs: { name: string; text: string }[] = [];
  for (const { text, style } of line) {
    const set = Object.entries(style).filter(
      ([key, value]) => key !== 'link' && value !== undefined && value !== false,
    );
    const name = set
      .map(([key, value]) => (key === 'fg' ? value : value === true ? key : `${key}=${value}`))
      .sort()
      .join(' ');
    const last = runs.at(-1);
    if (last?.name === name) last.text += text;
    else if (text !== '') runs.push({ name, text });
  }
  return runs.map(({ name, text }) => (name ? text.replace(/\S(?:.*\S)?/, `«${name}|$&»`) : text)).join('');
}
