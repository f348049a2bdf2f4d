import { changesAsWritten, moveByValue, type Addition, type CatalogEdit } from '../../../model/catalog-edit.ts';
import { mapPaths, splitByItem } from '../../../model/change.ts';
import { labelOf, nameOf, type Entry } from '../../../model/entry.ts';
import type { Path } from '../../../shared/json.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import { shiftEdits, sortEdits, type TextEdit } from '../../../text/edits.ts';
import { columnOf, lineEnd, lineStart } from '../../../text/lines.ts';
import { isBlock, pathBetween, type YamlNode } from '../nodes.ts';
import type { YamlReading } from '../reading.ts';
import { homeOf, usersOf } from '../sharing.ts';
import { changeFragment, type YamlStep } from './change-fragment.ts';
import { childAt, UNWRITABLE } from './fragment.ts';
import { pieceFor, replaceNode } from './members.ts';
import { yamlStyleOf, type YamlStyle } from './style.ts';

/** The steps for one entry or document, by the node that is its text. */
type Plan = Map<YamlNode, YamlStep[]>;

/** Throws an `Obstacle` if the changes cannot be written exactly, or would reach an entry that they are not meant for. */
export function toYamlEdits(text: string, reading: YamlReading, edits: readonly CatalogEdit[]): TextEdit[] {
  const style = yamlStyleOf(text);
  const simple = edits.flatMap<CatalogEdit>((edit) => ('move' in edit ? moveByValue(edit) : edit));
  const planner = new Planner(reading);
  for (const edit of simple) {
    if ('entry' in edit)
      for (const change of changesAsWritten(edit)) planner.add(reading.nodeOf(edit.entry), change, edit.entry);
    if ('file' in edit) for (const change of edit.file) planner.add(reading.root, change);
  }
  // After the entries' own steps, so that a key that is added to the last entry comes before a new entry.
  for (const edit of simple) if ('add' in edit && edit.add.length > 0) planner.add(reading.root, toInsertion(edit));
  planner.refuseUnmeantUsers();

  const keys = simple.flatMap((edit): TextEdit[] => {
    if (!('entry' in edit) || edit.key === undefined) return [];
    const key = reading.nodeOf(edit.entry).key!;
    return [{ start: key.start, end: key.end, text: pieceFor(edit.key, key, style).text }];
  });
  const result = sortEdits([
    ...keys,
    ...[...planner.plan].flatMap(
      ([home, steps]) =>
        replaceAtOnce(text, home, steps, style) ??
        (home.parent ? changeHome : changeItemByItem)(text, home, steps, style),
    ),
  ]);
  if (result.some(({ start }, index) => start < (result[index - 1]?.end ?? 0))) throw new Obstacle(UNWRITABLE);
  return result;
}

function toInsertion({ add: tools, list: { path, layout }, at }: Addition): YamlStep {
  const members = layout === 'map' ? Object.fromEntries(tools.map((tool) => [labelOf({ tool }), tool])) : [...tools];
  return { op: 'add', path, members, at };
}

/** Steps that only replace simple values, as most fixes and every rename do, need nothing read again. */
function replaceAtOnce(
  text: string,
  home: YamlNode,
  steps: readonly YamlStep[],
  style: YamlStyle,
): TextEdit[] | undefined {
  const edits = new Map<YamlNode, TextEdit>();
  for (const step of steps) {
    const node = nodeAt(home, step.path);
    const isSimple = node?.kind === 'scalar' && node.tag === undefined && node.opener !== '|' && node.opener !== '>';
    if (step.op !== 'set' || typeof step.value === 'object' || !isSimple) return undefined;
    edits.set(node, replaceNode({ text }, node, pieceFor(step.value, node, style), style));
  }
  return [...edits.values()];
}

function nodeAt(home: YamlNode, path: Path): YamlNode | undefined {
  return path.reduce<YamlNode | undefined>((holder, key) => holder && childAt(holder, key), home);
}

/** For a whole document, in which each of many list items may have steps of its own. */
function changeItemByItem(text: string, home: YamlNode, steps: readonly YamlStep[], style: YamlStyle): TextEdit[] {
  const parts = steps.every((step) => step.op !== 'add') ? splitByItem(steps) : undefined;
  if (!parts?.every(({ item }) => nodeAt(home, item)?.kind === 'map')) return changeHome(text, home, steps, style);
  return parts.flatMap(({ item, changes }) => changeItemByItem(text, nodeAt(home, item)!, changes, style));
}

/** Spaces stand in for what precedes it on its first line, so that it is valid YAML by itself. */
function changeHome(text: string, home: YamlNode, steps: readonly YamlStep[], style: YamlStyle): TextEdit[] {
  const start = isBlock(home) ? lineStart(text, home.start) : home.start;
  const end = isBlock(home) ? lineEnd(text, home.end) : home.end;
  const margin = ' '.repeat(columnOf(text, home.start));
  const fragment = margin + text.slice(home.start, end) + style.eol;
  return shiftEdits(changeFragment(fragment, steps, style), isBlock(home) ? start : start - margin.length);
}

function isAnchored({ anchor, parent }: YamlNode): boolean {
  return anchor !== undefined || (parent !== undefined && isAnchored(parent));
}

/** Takes each step to where its value is written, which for an alias or a merged key is somewhere else. */
class Planner {
  readonly plan: Plan = new Map();
  readonly #reading: YamlReading;
  /** The entries that have asked for each change to a node. */
  readonly #asked = new Map<YamlNode, Map<string, Set<Entry | undefined>>>();

  constructor(reading: YamlReading) {
    this.#reading = reading;
  }

  add(from: YamlNode, step: YamlStep, entry?: Entry): void {
    const { home, path, node } = this.#follow(from, step.path, step.op === 'remove' || step.op === 'rename');
    // Which items a list needs depends on where it stands, and an alias puts it in a second place.
    if (!entry && (step.op === 'insert' || step.op === 'prune') && this.#reading.values.hasAliases && isAnchored(node))
      throw new Obstacle('An alias may share this list with another place. Make the change by hand.');
    const inHome = (other: Path): Path => {
      const found = this.#follow(from, other, true);
      if (found.home !== home) throw new Obstacle(UNWRITABLE);
      return found.path;
    };
    const placed =
      step.op === 'add' ? { ...step, path } : mapPaths(step, (other) => (other === step.path ? path : inHome(other)));
    if (this.#reading.values.hasAliases && !this.#isFirstToAsk(node, placed, entry)) return;
    if (step.op === 'move') this.#isFirstToAsk(this.#follow(from, step.from, true).node, placed, entry);
    if (!this.plan.has(home)) this.plan.set(home, []);
    this.plan.get(home)!.push(placed);
  }

  refuseUnmeantUsers(): void {
    for (const [node, byStep] of this.#reading.values.hasAliases ? this.#asked : []) {
      for (const askers of byStep.values()) {
        const other = askers.has(undefined)
          ? undefined
          : [...usersOf(this.#reading, node)].find((user) => !askers.has(user));
        if (other)
          throw new Obstacle(
            `An alias shares this with ${nameOf(other)}, which would change too. Make the change by hand.`,
          );
      }
    }
  }

  #isFirstToAsk(node: YamlNode, step: YamlStep, entry: Entry | undefined): boolean {
    const byStep = this.#asked.get(node) ?? new Map<string, Set<Entry | undefined>>();
    const askers = byStep.get(JSON.stringify(step));
    this.#asked.set(node, byStep.set(JSON.stringify(step), (askers ?? new Set<Entry | undefined>()).add(entry)));
    return !askers;
  }

  /** A step about a member itself, not its value, stops at an alias. */
  #follow(from: YamlNode, path: Path, isAboutMember: boolean): { home: YamlNode; path: Path; node: YamlNode } {
    const reading = this.#reading;
    const { node: written, missing } = reading.nearest(from, path);
    const node = isAboutMember && missing.length === 0 ? written : reading.values.resolve(written);
    if (node.end === 0) throw new Obstacle('Its tools are separate documents. Make this change by hand.');
    const isOwnMember = isAboutMember && missing.length === 0 && path.length > 0;
    const home = homeOf(reading, isOwnMember || node.kind === 'scalar' ? (node.parent ?? node) : node);
    return { home, path: [...pathBetween(home, node), ...missing], node };
  }
}
