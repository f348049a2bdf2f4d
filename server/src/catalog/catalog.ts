import { findModel, type Model } from '../api/models.ts';
import type { PlatformId } from '../api/platforms.ts';
import { looksBuiltIn } from '../api/tool-types.ts';
import type { JsonObject, SearchMode } from '../protocol.ts';
import { ANTHROPIC, MCP, type Dialect } from './dialect.ts';
import type { Entry } from './entry.ts';
import { asObject, asString, isObject, valueAt, type Path } from './json.ts';
import type { SourceFile } from './source-file.ts';

export interface Target {
  platform?: PlatformId | undefined;
  model?: string | undefined;
}

const MESSAGES_API_KEYS = ['anthropic_version', 'system', 'stop_sequences', 'mcp_servers', 'output_config'];

/** An entry with its place in the list. */
export interface Listed extends Entry {
  index: number;
}

/** One pass over the entries' summaries, made after each edit, so that no catalog-wide rule needs its own. */
export class Catalog {
  readonly source: SourceFile;
  readonly entries: readonly Entry[];
  /** The first entry of each name. */
  readonly indexByName: ReadonlyMap<string, number>;
  readonly repeatedNames: Listed[];
  /** Built-in tools, toolsets and unknown types. */
  readonly typed: Listed[] = [];
  readonly broken: Listed[] = [];
  readonly strict: Listed[] = [];
  readonly withBreakpoint: Listed[] = [];
  readonly withCallers: Listed[] = [];
  /** Custom tools, which are what a catalog is about. */
  readonly custom = { loaded: 0, deferred: 0 };
  /** Entries of any kind. A mixed toolset counts on both sides. */
  readonly all = { loaded: 0, deferred: 0 };
  /** Some of the file is not JSON, so it may hold more than can be read. */
  readonly isHalfTyped: boolean;
  /** False while it is half typed, and for one tool alone: nothing can then be said to be missing. */
  readonly isComplete: boolean;
  /** In another dialect, and so checked as it would be once converted. */
  readonly isForeign: boolean;
  /** The dialect that its request or most of its entries show it to be in, if that is evident. */
  readonly dialect: Dialect | undefined;
  /** A request for Claude in OpenAI's format. */
  readonly mayBeForGateway: boolean;
  /** The Messages request around the tools, if there is one. */
  readonly request: JsonObject | undefined;
  readonly converseRequest: JsonObject | undefined;
  readonly requestPath: Path;
  readonly platform: PlatformId;
  readonly modelName: string | undefined;
  readonly model: Model | undefined;

  /** The flags win over the request, and the request over the project's settings. */
  constructor(source: SourceFile, flags: Target, project: Target) {
    this.source = source;
    this.entries = source.entries;
    this.indexByName = source.names.firstByName;
    this.repeatedNames = source.names.repeats.map((index) => ({ ...this.entries[index]!, index }));
    const votes = new Map<Dialect, number>();
    for (let index = 0; index < this.entries.length; index++) {
      const entry = this.entries[index]!;
      if (entry.kind === 'broken') this.broken.push({ ...entry, index });
      if (entry.dialect) votes.set(entry.dialect, (votes.get(entry.dialect) ?? 0) + 1);
      if (entry.kind !== 'broken' && entry.kind !== 'other') this.#count(entry, index);
    }

    const inAnthropic = votes.get(ANTHROPIC) ?? 0;
    const others = [...votes].filter(([dialect]) => dialect !== ANTHROPIC).sort(([, a], [, b]) => b - a);
    const inOthers = others.reduce((sum, [, count]) => sum + count, 0);
    const hasOther = others[0] !== undefined && others[0][0] !== MCP;
    const hasBedrock = others.some(([{ id }]) => id === 'bedrock');

    const listPath = source.list?.place.path ?? ['tools'];
    const isConverse =
      listPath.at(-2) === 'toolConfig' &&
      (hasBedrock || valueAt(source.frame.value, [...listPath.slice(0, -2), 'modelId']) !== undefined);
    this.requestPath = listPath.slice(0, isConverse ? -2 : -1);
    const holder = listPath.at(-1) === 'tools' ? (asObject(valueAt(source.frame.value, this.requestPath)) ?? {}) : {};
    const requested = asString(holder.model) ?? asString(holder.modelId);
    const isForClaude =
      holder.messages !== undefined &&
      (holder.anthropic_version !== undefined || requested?.includes('claude') === true);
    // Gateways take OpenAI's format for Claude, but not beside these keys, and nothing takes MCP's in a request.
    const isForMessagesApi = isForClaude && (!hasOther || MESSAGES_API_KEYS.some((key) => key in holder));
    // An odd entry is outvoted, but not in a request for Claude, nor if it is one of the API's own tools.
    const hasBuiltIn = this.typed.some(({ tool }) => looksBuiltIn(tool.type));
    const isOutvoted = inOthers > inAnthropic && !isForClaude && !hasBuiltIn;
    const showsOtherDialect = inAnthropic === 0 ? inOthers > 0 || holder.messages !== undefined : isOutvoted;
    this.isForeign = isConverse || (showsOtherDialect && !isForMessagesApi);
    const isAnthropic = isForMessagesApi || inAnthropic > inOthers || (inAnthropic === inOthers && hasBuiltIn);
    this.dialect = this.isForeign ? others[0]?.[0] : isAnthropic ? ANTHROPIC : undefined;
    this.converseRequest = isConverse ? holder : undefined;
    this.mayBeForGateway = this.isForeign && isForClaude && !isConverse;
    const isRequest = holder.messages !== undefined || holder.mcp_servers !== undefined || isObject(holder.tool_choice);
    this.request = isRequest && !this.isForeign ? holder : undefined;
    this.isHalfTyped = this.broken.length > 0 || source.frame.value === undefined;
    this.isComplete = !this.isHalfTyped && !source.isSingleTool;

    this.platform =
      flags.platform ?? (isConverse ? 'bedrock-converse' : platformOf(holder)) ?? project.platform ?? 'anthropic';
    this.modelName =
      flags.model ?? (requested?.includes('claude') || !this.isForeign ? requested : undefined) ?? project.model;
    this.model = findModel(this.modelName);
  }

  get searchTools(): Listed[] {
    return this.typed.filter(
      ({ builtIn, tool }) => builtIn?.search ?? asString(tool.type)?.startsWith('tool_search_tool_'),
    );
  }

  get searchModes(): SearchMode[] {
    return [...new Set(this.typed.flatMap(({ builtIn }) => builtIn?.search ?? []))];
  }

  /** Whether there may be tools whose names the file does not show. */
  get hasUnlistedTools(): boolean {
    return this.typed.some(({ name }) => name === undefined);
  }

  surelyLacks(name: string): boolean {
    return !this.indexByName.has(name) && !this.hasUnlistedTools;
  }

  named(name: string): Listed | undefined {
    const index = this.indexByName.get(name);
    return index === undefined ? undefined : { ...this.entries[index]!, index };
  }

  #count(entry: Entry, index: number): void {
    const { loading } = entry;
    if (entry.kind !== 'custom') this.typed.push({ ...entry, index });
    else if (loading === 'deferred') this.custom.deferred++;
    else this.custom.loaded++;
    if (loading === 'loaded' || loading === 'mixed') this.all.loaded++;
    if (loading === 'deferred' || loading === 'mixed') this.all.deferred++;
    if (entry.isStrict) this.strict.push({ ...entry, index });
    if (entry.hasBreakpoint) this.withBreakpoint.push({ ...entry, index });
    if (entry.hasCallers) this.withCallers.push({ ...entry, index });
  }
}

function platformOf({ anthropic_version, model }: JsonObject): PlatformId | undefined {
  const version = asString(anthropic_version) ?? '';
  const id = asString(model) ?? '';
  if (version.startsWith('bedrock') || /(^|[./])anthropic\.claude/.test(id)) return 'bedrock';
  return version.startsWith('vertex') || /^claude.*@\d{8}$/.test(id) ? 'vertex' : undefined;
}
