import { createReadStream } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { JSONParser } from '@streamparser/json';
import type { Json } from '../../../server/src/shared/json.ts';
import { describeFileError, STANDARD_INPUT } from './read.ts';

/** `undefined` stands for a record that is not JSON. */
type RecordHandler = (record: Json | undefined) => void;

interface Reader {
  write: (text: string) => void;
  end: () => void;
}

/** No request is larger. */
const MAX_LINE_LENGTH = 128 * 1024 * 1024;

/** Streams JSON Lines, one JSON document, or a JSON array, holding one record at a time. */
export async function readRecords(name: string, onRecord: RecordHandler): Promise<void> {
  const stream = name === STANDARD_INPUT ? process.stdin : createReadStream(name, { highWaterMark: 1 << 20 });
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let reader: Reader | undefined;
  try {
    for await (const bytes of stream as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
      const text = decoder.decode(bytes, { stream: true });
      reader ??= readerFor(text, onRecord);
      reader.write(text);
    }
  } catch (error) {
    throw describeFileError(name, error);
  }
  reader?.end();
}

function readerFor(start: string, onRecord: RecordHandler): Reader {
  // In an array a comma would stand between two records.
  const hasRecordLines = /^\s*\[[^\n]*[^\s,[][ \t\r]*\n[{[]/.test(start);
  if (/^\s*\[\s*[{\]]/.test(start) && !hasRecordLines) return documentReader('$.*', onRecord);
  return /^\s*\{[ \t]*\r?\n(?!\{)/.test(start) ? documentReader('$', onRecord) : lineReader(onRecord);
}

function lineReader(onRecord: RecordHandler): Reader {
  let rest = '';
  const take = (line: string): void => {
    let record: Json | undefined;
    try {
      record = JSON.parse(line) as Json;
    } catch {
      if (line.trim() === '') return;
    }
    onRecord(record);
  };
  return {
    write(text) {
      const lines = text.split('\n');
      lines[0] = rest + lines[0]!;
      rest = lines.pop()!;
      if (rest.length > MAX_LINE_LENGTH) rest = '?';
      lines.forEach(take);
    },
    end: () => take(rest),
  };
}

/** A document cannot be read on after a fault, so its rest counts as one malformed record. */
function documentReader(path: string, onRecord: RecordHandler): Reader {
  const parser = new JSONParser({ paths: [path], keepStack: false, separator: '' });
  let failed = false;
  parser.onValue = ({ value }): void => onRecord(value);
  parser.onError = (): void => {
    if (!failed) onRecord(undefined);
    failed = true;
  };
  return {
    write(text) {
      if (!failed) parser.write(text);
    },
    end() {
      if (!failed && !parser.isEnded) parser.end();
    },
  };
}
