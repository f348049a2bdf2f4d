// Why a file could not be read, or not as a catalog.
import { basename, relative } from 'node:path';
import { isTool } from '../model/entry.ts';
import { NOT_TEXT, NOT_UNICODE } from '../shared/encoding.ts';
import { IS_A_LOCK, isLockFile } from '../shared/files.ts';
import { quote, thousands } from '../shared/prose.ts';
import type { Place, Span } from '../shared/span.ts';
import { isData } from '../sources/formats.ts';
import type { Document } from './document.ts';
import { shows, SIGN_OF_OUR_FILES } from './signs.ts';

export function whyNoCatalog(document: Document): string {
  if (!isData(document.format))
    return 'Toolwright finds no tool in this code. Tests, build output, ignored files and files outside "sources" are left out.';
  if (isLockFile(document.path)) return IS_A_LOCK;
  if (document.role === 'searches') return 'The catalog that it names cannot be read.';
  return (
    whyUnparsed(document) ??
    findToolsInText(document)?.reason ??
    'It holds no catalog: no list of tools with a name and an "input_schema", "inputSchema" or "parameters".'
  );
}

/** For a recording, such as a HAR file or a cassette, that keeps the bodies of its requests as strings. */
export function findToolsInText({ isWorthReading, source }: Document): { span: Span; reason: string } | undefined {
  const [path] = isWorthReading ? source.problems.unreadTools() : [];
  return (
    path && {
      span: source.locate({ path, anchor: 'key' }),
      reason: `Its tools are inside a string, at ${quote(path.join('.'))}, and Toolwright does not look inside strings. Save that body as a file of its own.`,
    }
  );
}

/** Why the file, apart from any list of tools in it, has no value. */
export function whyUnparsed({ source, buffer, format, unreadable, isBlank }: Document): string | undefined {
  if (unreadable) return unreadable;
  if (isBlank) return 'It is empty.';
  const { fault } = source.outer;
  if (fault && buffer.text.includes('\0')) return NOT_TEXT;
  if (source.excess || !fault) return source.excess;
  const { line, character } = buffer.positionAt(fault.offset);
  return `It is not valid ${format.name} at line ${line + 1}, column ${character + 1}: ${fault.problem}.`;
}

/** Why figures or test results that rest on the file would mislead: only part of it could be read. */
export function whyIncomplete(document: Document): string | undefined {
  if (document.refusal) return document.refusal;
  if (document.isDamaged) return NOT_UNICODE;
  const unread = whyCodeIsUnread(document);
  if (unread) return unread;
  const hasBrokenEntry = document.catalogs.some(({ tally }) => tally.broken.length > 0);
  return hasBrokenEntry
    ? `It is not valid ${document.format.name}; "toolwright check" shows where.`
    : whyUnparsed(document);
}

/** For a package all that is unread, and for one of its files what stands there. */
export function whyCodeIsUnread(document: Document): string | undefined {
  const all = document.home.source.problems.unreadCode?.() ?? [];
  const unread = all.find(({ place }) => document.gathering ?? place.file === document.path);
  return unread && `${describePlace(document, unread.place)}: ${unread.reason}`;
}

/** For the first program of a file's package that was not run, or has failed. */
export function whyProgramIsUnlisted(document: Document): string | undefined {
  const unread = document.home.source.problems.unreadCode?.().find(({ isProgram }) => isProgram);
  return unread && `${describePlace(document, unread.place)}: ${unread.reason}`;
}

function describePlace(document: Document, place: Place): string {
  const { path, buffer } = document.fileOf(place);
  return `${relative(document.home.path, path) || basename(path)}:${buffer.positionAt(place.start).line + 1}`;
}

/** Of a repeated key only the last value counts, which in one of our own files hides searches or settings. */
export function whyAmbiguous({ source }: Document): string | undefined {
  return source.problems.duplicateKeys().some(({ entry }) => !entry)
    ? 'It repeats a key, so the earlier value is lost; "toolwright check" shows where.'
    : undefined;
}

/** What to say wherever a file with several catalogs stands for one. */
export function describeChoiceOfCatalog(document: Document): string | undefined {
  const { catalogs, catalog, source, buffer, gathering } = document;
  const [first] = catalog.entries;
  if (catalogs.length < 2 || !first) return undefined;
  if (gathering) {
    const left = catalogs
      .flatMap(({ entries }) => entries)
      .filter((entry) => isTool(entry) && !catalog.named(entry.name ?? ''));
    const chosen = catalog.envelope
      ? `the request at ${describePlace(document, source.locate({ path: catalog.envelope.path }))}`
      : 'those that no request sends';
    return left.length > 0
      ? `This package has several sets of tools. The largest is used, which is ${chosen}.`
      : undefined;
  }
  const { line } = buffer.positionAt(source.extentOf(first).start);
  return `This file holds ${thousands(catalogs.length)} catalogs. The ${catalog.envelope ? 'request' : 'one'} with the most tools is used, which starts on line ${line + 1}.`;
}

/** Why an open file that shows tools has no findings. It has a `span` where the cause is no fault of the file's. */
export function whyUnchecked(document: Document): { reason: string; span?: Span } | undefined {
  const { refusal, role, isWorthReading, source, buffer } = document;
  if (refusal) return { reason: refusal };
  if (role !== 'other' || !isWorthReading) return undefined;
  return source.excess && shows(buffer.text, SIGN_OF_OUR_FILES) ? { reason: source.excess } : findToolsInText(document);
}
