#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../base/errors';
import { createProgram } from './program';
import { emit, tell } from './streams';

const BAD_INPUT = 1;
const BAD_USAGE = 2;

function exitStatus(error: unknown): number {
  // Commander has already printed its own message.
  if (error instanceof CommanderError) return BAD_USAGE;
  if (!(error instanceof InputError)) throw error;
  tell('error', error.message);
  return error.kind === 'usage' ? BAD_USAGE : BAD_INPUT;
}

async function main(): Promise<void> {
  let help = '';
  try {
    await createProgram((text) => (help += text)).parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError) || error.exitCode !== 0) throw error;
    await emit(help);
  }
}

main().catch((error: unknown) => {
  process.exitCode = exitStatus(error);
});
