import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Tests wait for conditions, so a generous limit costs nothing until one fails. Fuzzing has none.
    testTimeout: process.env.FUZZ_RUNS ? 0 : 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    maxWorkers: '100%',
    maxConcurrency: 3,
  },
});
