import type { PlatformId } from './platforms.ts';

export interface Target {
  platform?: PlatformId | undefined;
  model?: string | undefined;
}

/** The flags of a command win over a request, and the request over the project's settings. */
export interface Targets {
  flags: Target;
  project: Target;
}
