#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../base/errors';
import { createProgram } from './program';
import { tell } from './streams';

const BAD_INPUT = 1;
const BAD_USAGE = 2;

function exitStatus(error: unknown): number {
  // Commander has already printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  if (!(error instanceof InputError)) throw error;
  tell('error', error.message);
  return error.kind === 'usage' ? BAD_USAGE : BAD_INPUT;
}

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = exitStatus(error);
  });
