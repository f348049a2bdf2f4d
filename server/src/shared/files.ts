export const SETTINGS_FILE = 'toolwright.json';

export const SEARCHES_SUFFIX = '.searches.json';

const LOCK_SUFFIX = '.lock.json';

export const MAX_FILE_BYTES = 50 * 1024 * 1024;

export const MAX_CODE_LENGTH = 2 * 1024 * 1024;

export const MAX_DEPTH = 256;

export const TOO_LARGE = `It is over Toolwright's limit of ${MAX_FILE_BYTES / 1024 / 1024} MB a file.`;
export const CODE_TOO_LARGE = `It is over Toolwright's limit of ${MAX_CODE_LENGTH / 1024 / 1024} MB for a file of code.`;
export const TOO_DEEP = `It is nested deeper than Toolwright's limit of ${MAX_DEPTH} levels.`;

/** Settings and saved searches are known by their names, whatever they hold. */
export function isOwnFile(path: string): boolean {
  return (
    path.endsWith(SEARCHES_SUFFIX) || (path.endsWith(SETTINGS_FILE) && path.split(/[\\/]/).at(-1) === SETTINGS_FILE)
  );
}

/** Only `.json` is dropped from the name, so that `tools.json` and `tools.yaml` do not share a lock. */
export function lockPathOf(catalogPath: string): string {
  return catalogPath.replace(/\.json$/, '') + LOCK_SUFFIX;
}

export function isLockFile(path: string): boolean {
  return path.endsWith(LOCK_SUFFIX);
}

export const IS_A_LOCK = `A file named *${LOCK_SUFFIX} is the record of an import, not a catalog.`;

/** Such as `tools.json` or `slack-tools.json`, which is meant for tools even while it is still empty. */
export function isNamedForTools(path: string): boolean {
  return /(?<![a-z])tools(?![a-z])[^\\/]*$/i.test(path);
}

/** Logs can be gigabytes, and are read in pieces of this size. */
export const LOG_CHUNK_BYTES = 1 << 20;
