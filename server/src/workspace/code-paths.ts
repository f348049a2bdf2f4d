// Which source files may hold the tools that a package ships.
import { sep } from 'node:path';

const TEST_FOLDER =
  /^(?:_*(?:tests?|mocks?|fixtures?|snapshots)_*|e2e|specs?|testdata|test[-_]?(?:utils|helpers)|.+[-_]tests)$/i;
const FOREIGN_FOLDER = /^(?:\..+|venv|site-packages|__pycache__|vendor|third_party)$/;
/** Further down, these are also names for groups of tools. */
const OUTPUT_FOLDER = /^(?:dist|build|out|coverage|target)$/;
const TEST_OR_OUTPUT_FILE = /\.(?:test|spec)\.|\.(?:e2e|stories|d|min|bundle)\.\w+$|^conftest\.py$|_test\.py$/;

/** False for tests, fixtures, build output and installed packages below a folder. */
export function isShipped(folder: string, path: string): boolean {
  const folders = path.slice(folder.length).split(sep).filter(Boolean);
  const name = folders.pop()!;
  const isTestFile = TEST_OR_OUTPUT_FILE.test(name) || (/^test_.*\.py$/.test(name) && folders.at(-1) !== 'tools');
  return (
    !isTestFile &&
    !OUTPUT_FOLDER.test(folders[0] ?? '') &&
    !folders.some((each) => TEST_FOLDER.test(each) || FOREIGN_FOLDER.test(each))
  );
}

export function isBelow(folder: string, path: string): boolean {
  return path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function isWithin(outer: string, path: string): boolean {
  return outer === path || isBelow(outer, path);
}
