import picomatch from 'picomatch';
import { PLATFORM_IDS } from '../api/platforms.ts';
import type { Fields, Shape } from '../api/shape.ts';
import type { Target } from '../api/target.ts';
import { asArray, asObject, asString, type Json, type Path } from '../shared/json.ts';
import { PROGRAM_KINDS, type Program } from '../shared/programs.ts';

export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];
const LEVELS = [...SEVERITIES, 'off'] as const;

export type Matcher = (text: string) => boolean;

/** What makes the catalog of a folder. */
export interface Sources {
  globs: readonly string[];
  /** A test like `excludes`. */
  includes: Matcher;
  programs: readonly ProgramSetting[];
}

export interface ProgramSetting extends Omit<Program, 'folder'> {
  /** Its place in `sources`. */
  index: number;
  /** The folder or the file of its code, relative to the settings file. */
  code: string | undefined;
  prefix: string | undefined;
}

export interface Settings extends Target {
  levels: ReadonlyMap<string, Severity | 'off'>;
  /** By rule, the tools that it leaves alone. */
  ignores: ReadonlyMap<string, Matcher>;
  /** Takes a path relative to the settings file, with forward slashes. */
  excludes: Matcher;
  sources: Sources | undefined;
  keepLoaded: readonly string[];
  isKept: Matcher;
  maxUpfrontTokens: number | undefined;
}

/** A mistake costs only the setting that holds it; `invalid-settings` reports it. */
export function readSettings(value: Json | undefined): Settings {
  const { platform, model, rules, ignore, exclude, sources, keepLoaded, maxUpfrontTokens } = asObject(value) ?? {};
  const levels = Object.entries(asObject(rules) ?? {}).flatMap(([id, written]) =>
    LEVELS.filter((level) => level === written).map((level) => [id, level] as const),
  );

  return {
    platform: PLATFORM_IDS.find((id) => id === platform),
    model: asString(model),
    levels: new Map(levels),
    ignores: new Map(Object.entries(asObject(ignore) ?? {}).map(([id, globs]) => [id, nameMatcher(globsIn(globs))])),
    excludes: pathMatcher(globsIn(exclude)),
    sources: Array.isArray(sources) ? readSources(sources) : undefined,
    keepLoaded: globsIn(keepLoaded),
    isKept: nameMatcher(globsIn(keepLoaded)),
    maxUpfrontTokens: typeof maxUpfrontTokens === 'number' && maxUpfrontTokens >= 0 ? maxUpfrontTokens : undefined,
  };
}

function readSources(sources: Json[]): Sources {
  const programs = sources.flatMap((source, index): ProgramSetting[] => {
    const written = asObject(source) ?? {};
    const [code, prefix] = [asString(written.code), asString(written.prefix)];
    return PROGRAM_KINDS.flatMap((kind) => {
      const command = asString(written[kind])?.trim();
      return command ? { kind, command, index, code, prefix } : [];
    });
  });
  return { globs: globsIn(sources).map(withoutEnds), includes: pathMatcher(globsIn(sources)), programs };
}

/** A glob also matches all that is below the folders that it matches. */
export function pathMatcher(globs: readonly string[]): Matcher {
  const folders = globs.map(withoutEnds).filter(Boolean);
  return matcher(
    folders.flatMap((glob) => [glob, `${glob}/**`]),
    {},
  );
}

function withoutEnds(glob: string): string {
  return glob.replace(/(?<=^!?)\.?\/|\/$/g, '');
}

export function nameMatcher(globs: readonly string[]): Matcher {
  return matcher(globs, { bash: true });
}

/** Where the settings hold lists of globs for tools' names. */
export function nameListsIn(value: Json | undefined): Path[] {
  return [['keepLoaded'], ...Object.keys(asObject(asObject(value)?.ignore) ?? {}).map((rule) => ['ignore', rule])];
}

/** The glob that matches this name alone. */
export function globFor(name: string): string {
  return name.replace(/[^\w .-]/g, '\\$&');
}

/** The name that a glob spells out, or makes an exception for. */
export function nameInGlob(glob: string): string {
  return glob.slice(isExceptionGlob(glob) ? 1 : 0).replace(/\\(.)/g, '$1');
}

export function isExceptionGlob(glob: string): boolean {
  return /^![^(]/.test(glob);
}

/** In one list with the others, an exception would match nearly everything. */
function matcher(globs: readonly string[], options: picomatch.PicomatchOptions): Matcher {
  const ignore = globs.filter(isExceptionGlob).map((glob) => glob.slice(1));
  return picomatch(
    globs.filter((glob) => !isExceptionGlob(glob)),
    { ...options, dot: true, ignore },
  );
}

function globsIn(value: Json | undefined): string[] {
  return asArray(value).filter((glob): glob is string => typeof glob === 'string' && glob !== '');
}

export const DEFAULT_SETTINGS = readSettings({});

const PROGRAM: Shape = {
  type: 'object',
  doc: 'A glob for code and data files, or a program that lists tools.',
  fields: {
    mcp: { type: 'string', isFreeText: true, doc: 'The command that starts an MCP server, or its URL.' },
    command: { type: 'string', isFreeText: true, doc: 'A shell command that prints tools as JSON or YAML.' },
    code: { type: 'string', isFreeText: true, doc: 'The folder or file in which to look for the text of its tools.' },
    prefix: { type: 'string', doc: 'Put before the name of each of its tools.' },
  },
};

/** The one description of `toolwright.json`: findings and the JSON Schema for completion both come from it. */
export function settingsFields(rules: readonly { id: string; summary: string }[]): Fields {
  const globs = (doc: string): Shape => ({
    type: 'array',
    items: { type: 'string', isFreeText: true, doc: 'A glob.' },
    doc,
  });
  const byRule = (shape: (doc: string) => Shape): Fields =>
    Object.fromEntries(rules.map(({ id, summary }) => [id, shape(summary)]));
  return {
    $schema: { type: 'string', doc: 'A JSON Schema, for editors without the extension.' },
    platform: { type: 'string', values: PLATFORM_IDS, doc: 'Where requests are sent. The default is `anthropic`.' },
    model: {
      type: 'string',
      doc: 'The model that catalogs are checked and counted for, unless a request names its own.',
    },
    rules: {
      type: 'object',
      fields: byRule((doc) => ({ type: 'string', values: LEVELS, doc })),
      doc: 'A severity, or `off`, by rule.',
    },
    ignore: {
      type: 'object',
      fields: byRule(globs),
      doc: 'By rule, globs for the names of tools that it leaves alone.',
    },
    sources: {
      type: 'array',
      items: { type: 'string', isFreeText: true, doc: 'A glob for code and data files.', or: PROGRAM },
      doc: 'The files and programs whose tools make the catalog of this folder. Paths are relative to this file.',
    },
    exclude: globs('Globs for files and folders that are not checked, relative to this file.'),
    keepLoaded: globs('The everyday tools, by name or glob. Setting up tool search keeps them loaded.'),
    maxUpfrontTokens: { type: 'integer', doc: 'A catalog whose loaded tools are estimated to cost more is an error.' },
  };
}
