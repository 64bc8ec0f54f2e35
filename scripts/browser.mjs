import { chromium } from 'playwright-core';
import { findBrowser } from './requirements.mjs';

export function launchBrowser() {
  return chromium.launch({ executablePath: findBrowser(), args: ['--disable-gpu', '--disable-lcd-text'] });
}
