// Runs the property tests many more times than `npm test` does.
import { $ } from 'execa';

const { stdout: files } = await $({ lines: true })`git grep -l support/fuzz -- test`;
const env = { FUZZ_RUNS: process.env.FUZZ_RUNS ?? '20000' };
const options = { env, preferLocal: true, stdio: 'inherit', reject: false } as const;
process.exitCode = (await $(options)`vitest run ${files} ${process.argv.slice(2)}`).exitCode ?? 1;
