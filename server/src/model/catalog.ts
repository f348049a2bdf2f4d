import { findModel, isOtherVendorsModel, type Model } from '../api/models.ts';
import type { PlatformId } from '../api/platforms.ts';
import type { Targets } from '../api/target.ts';
import { asString, isObject, type JsonObject } from '../shared/json.ts';
import { haveSameItems } from '../shared/list-diff.ts';
import { unlessObstructed, type Refusal } from '../shared/refusal.ts';
import type { SearchMode } from '../shared/search.ts';
import { audienceOf, audienceOfGathered, type Audience } from './audience.ts';
import { applyCatalogEdits, type CatalogEdit } from './catalog-edit.ts';
import { ANTHROPIC, SERVED } from './dialect.ts';
import { isUnknown, type Entry } from './entry.ts';
import { modelIn, usesManagedPrompt, type Envelope } from './envelope.ts';
import type { CatalogParts } from './grouping.ts';
import { NameIndex } from './name-index.ts';
import { platformOf } from './platform.ts';
import { isSlot } from './slots.ts';
import { Tally } from './tally.ts';
import { entriesOf, type ToolList } from './tool-list.ts';
import { continuesThread } from './turns.ts';

/** The tools that Claude is given together. It never changes, and knows nothing of the text that it came from. */
export class Catalog {
  readonly lists: readonly ToolList[];
  readonly entries: readonly Entry[];
  readonly envelope: Envelope | undefined;
  readonly indexByName: NameIndex;
  readonly tally: Tally;
  readonly audience: Audience;
  readonly platform: PlatformId;
  readonly modelName: string | undefined;
  readonly model: Model | undefined;
  /** The request's model, if it is plainly not Claude. A request that is checked as if converted has none. */
  readonly otherVendorsModel: string | undefined;
  readonly #hasToolsElsewhere: boolean;
  readonly #parts: CatalogParts;
  readonly #targets: Targets;

  /** An `earlier` version only saves work. */
  constructor(parts: CatalogParts, targets: Targets, earlier?: Catalog) {
    const { lists, envelope } = parts;
    this.#parts = parts;
    this.#targets = targets;
    this.lists = lists;
    this.envelope = envelope;
    this.entries = entriesOf(lists);
    this.indexByName = new NameIndex(this.entries, earlier?.indexByName);
    this.tally = new Tally(this.entries);
    this.audience = (parts.gathering ? audienceOfGathered : audienceOf)(this.tally, envelope);

    const { flags, project } = targets;
    const requested = modelIn(envelope);
    const isOtherVendors = this.isForeign && !requested?.includes('claude');
    this.platform = platformOf(envelope, targets);
    this.modelName = flags.model ?? (isOtherVendors ? undefined : requested) ?? project.model;
    this.model = findModel(this.modelName);

    // On Foundry the name is that of a deployment, which its owner chooses freely.
    const isSentAsNamed = (!this.isForeign || envelope?.isConverse) && this.platform !== 'foundry';
    const sentTo = isSentAsNamed && requested !== undefined ? (flags.model ?? requested) : '';
    this.otherVendorsModel = isOtherVendorsModel(sentTo) ? sentTo : undefined;
    this.#hasToolsElsewhere =
      (envelope !== undefined && (isSlot(envelope.value.tools) || usesManagedPrompt(envelope))) ||
      this.entries.some(({ kind, written }) => kind === 'other' && isSlot(written));
  }

  /** A new catalog, which shares the entries that the edits leave alone. */
  with(edits: readonly CatalogEdit[]): Catalog | Refusal {
    return unlessObstructed(() => new Catalog(applyCatalogEdits(this.#parts, edits), this.#targets, this));
  }

  /** The same request with other tools. */
  withLists(lists: readonly ToolList[]): Catalog {
    return new Catalog({ ...this.#parts, lists }, this.#targets, this);
  }

  /** Whether a catalog of these parts would be no different. */
  isMadeOf({ lists, envelope, isCutOff, gathering }: CatalogParts, { flags, project }: Targets): boolean {
    const isSameList = ({ entries, path }: ToolList, index: number): boolean =>
      haveSameItems(entries, this.lists[index]!.entries) && haveSameItems(path, this.lists[index]!.path);
    return (
      flags === this.#targets.flags &&
      project === this.#targets.project &&
      isCutOff === this.#parts.isCutOff &&
      gathering?.mayHaveMore === this.#parts.gathering?.mayHaveMore &&
      envelope?.value === this.envelope?.value &&
      lists.length === this.lists.length &&
      lists.every(isSameList)
    );
  }

  /** In another dialect, and so checked as it would be once converted. */
  get isForeign(): boolean {
    return this.audience.reader !== 'messages api';
  }

  /** Its tools come from code, or from several files. */
  get isGathered(): boolean {
    return this.#parts.gathering !== undefined;
  }

  /** Whether an entry can say that it is deferred. In a gathered catalog, that is up to each entry's own dialect. */
  hasFlagFor({ dialect }: Entry): boolean {
    return !this.isForeign || (this.isGathered && (dialect === ANTHROPIC || dialect === SERVED));
  }

  /** The Messages request around the tools, if there is one. */
  get request(): JsonObject | undefined {
    const { messages, mcp_servers: servers, tool_choice: choice } = this.envelope?.value ?? {};
    const isRequest = messages !== undefined || servers !== undefined || isObject(choice);
    return isRequest && !this.isForeign ? this.envelope!.value : undefined;
  }

  get converseRequest(): JsonObject | undefined {
    return this.envelope?.isConverse ? this.envelope.value : undefined;
  }

  get isHalfTyped(): boolean {
    return this.#parts.isCutOff || this.tally.broken.length > 0;
  }

  get isSingleTool(): boolean {
    return this.lists[0]?.layout === 'single';
  }

  /** Every entry can be read, at least as far as its name. */
  get showsAllNames(): boolean {
    return !this.isHalfTyped && !this.tally.partlyKnown.some((entry) => isUnknown(entry, ['name']));
  }

  /** Nothing can be said to be missing from a catalog that is not complete. */
  get isComplete(): boolean {
    const mayHaveMore = this.#parts.gathering?.mayHaveMore ?? continuesThread(this.request);
    return this.showsAllNames && !this.isSingleTool && !mayHaveMore && !this.#hasToolsElsewhere;
  }

  get searchTools(): Entry[] {
    return this.tally.typed.filter(
      ({ builtIn, tool }) => builtIn?.search ?? asString(tool.type)?.startsWith('tool_search_tool_'),
    );
  }

  get searchModes(): SearchMode[] {
    return [...new Set(this.tally.typed.flatMap(({ builtIn }) => builtIn?.search ?? []))];
  }

  /** Whether there may be tools whose names the file does not show. */
  get hasUnlistedTools(): boolean {
    return this.tally.typed.some(({ name }) => name === undefined);
  }

  named(name: string): Entry | undefined {
    return this.entries[this.indexByName.get(name) ?? -1];
  }

  surelyLacks(name: string): boolean {
    return !this.indexByName.has(name) && !this.hasUnlistedTools;
  }
}
