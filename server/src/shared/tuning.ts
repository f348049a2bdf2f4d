import { percent, plural, thousands } from './prose.ts';
import type { Range } from './span.ts';

/** The share of some searches that pass, from 0 to 1. */
export interface Gain {
  searches: number;
  before: number;
  after: number;
}

export interface TunedTool {
  name: string;
  /** Its description. */
  before: string;
  after: string;
  line: string;
  replaces: string | undefined;
}

/** A missed tool whose description cannot be written to. */
export interface UntunedTool {
  name: string;
  reason: string;
  /** For the user to add by hand. It has not been tried. */
  line: string | undefined;
}

export interface TuningReport {
  changes: TunedTool[];
  saved: Gain;
  /** It is null where too few searches can be held out. */
  heldOut: Gain | null;
  /** In all the tools together. Each tool's share is paid when that tool is loaded. */
  tokensAdded: number;
  unwritable: UntunedTool[];
  /** Tasks, and saved searches that are invalid or name a tool that is not there. */
  unused: number;
}

/** One tool's change to one file, for the editor to offer. A file that is not open has no version. */
export interface TuningEdit {
  name: string;
  uri: string;
  version: number | undefined;
  edits: { range: Range; text: string }[];
}

export type TuningStage = 'Running the saved searches' | 'Choosing words' | 'Measuring on held-out searches';

/** In sentences, the most telling first. */
export function describeTuning({ changes, saved, heldOut, tokensAdded, unused }: TuningReport): string[] {
  const failing = Math.round(saved.searches * (1 - saved.after));
  const notes = [
    ...(failing > 0 ? [`${plural(failing, 'saved search still fails', 'saved searches still fail')}.`] : []),
    ...(unused > 0
      ? [
          `${plural(unused, 'saved search was', 'saved searches were')} left out: tuning takes no tasks, invalid searches or unknown tools.`,
        ]
      : []),
  ];
  if (changes.length === 0)
    return [
      failing > 0
        ? 'Tuning found no closing line that mends a search without breaking another.'
        : 'There is nothing to tune: every saved search passes.',
      ...notes,
    ];
  return [
    heldOut
      ? `Of ${thousands(heldOut.searches)} searches that were held out of a trial run, ${percent(heldOut.before)} pass with no closing lines and ${percent(heldOut.after)} with them.`
      : `There are too few searches to hold any out, so the gain on new searches is not known.`,
    `Of the ${plural(saved.searches, 'search', 'searches')} that the lines were made from, ${percent(saved.before)} passed and ${percent(saved.after)} pass with them. New searches will gain less.`,
    `The lines add about ${plural(tokensAdded, 'token')} to ${plural(changes.length, 'tool')}.`,
    ...notes,
  ];
}
