// Which release of a library a project uses, where its files say so.
import { join } from 'node:path';
import type { ProjectFacts } from '../code/language.ts';

const LOCK_FILES = ['uv.lock', 'poetry.lock', 'pdm.lock'];
const REQUIREMENT_FILES = ['pyproject.toml', 'requirements.txt'];

/** By the locked release, or else the least that is required. False if nothing tells. */
export function usesAtLeast(project: ProjectFacts, library: string, release: string): boolean {
  const stated = (files: readonly string[], pattern: string): string | undefined =>
    files
      .map((file) => new RegExp(pattern, 'm').exec(project.textAt(join(project.folder, file)) ?? '')?.[1])
      .find(Boolean);
  const used =
    stated(LOCK_FILES, String.raw`^name = "${library}"\r?\nversion = "([\d.]+)`) ??
    stated(REQUIREMENT_FILES, String.raw`(?:^|["'])${library}(?:\[[\w, -]*\])? ?\(?[=>~]= ?([\d.]+)`);
  return used !== undefined && used.localeCompare(release, 'en', { numeric: true }) >= 0;
}
