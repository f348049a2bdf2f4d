// Which file an import means. Packages in node_modules are never read.
import { dirname, join, resolve } from 'node:path';
import { asArray, asObject, asString, valueAt } from '../../shared/json.ts';
import type { ProjectFacts } from '../code/language.ts';

const ENDINGS = ['.ts', '.tsx', '.js', '.mjs', '.cjs', '.jsx', '/index.ts', '/index.tsx', '/index.js'];
const MAX_EXTENDED_CONFIGS = 5;

export function filesFor(specifier: string, importer: string, project: ProjectFacts): string[] {
  const places = specifier.startsWith('.')
    ? [resolve(dirname(importer), specifier)]
    : [...aliased(specifier, join(project.folder, 'tsconfig.json'), project), ...inNeighbour(specifier, project)];
  // TypeScript imports a file by the name that it has once compiled.
  return places.flatMap((place) => [
    ...(/\.[cm]?[jt]sx?$/.test(place) ? [place.replace(/js(x?)$/, 'ts$1'), place.replace(/js$/, 'tsx'), place] : []),
    ...ENDINGS.map((ending) => join(place + ending)),
  ]);
}

/** By `paths` and `baseUrl` in a tsconfig.json. */
function aliased(specifier: string, configPath: string, project: ProjectFacts, depth = 0): string[] {
  const config = project.jsonAt(configPath);
  const { paths, baseUrl } = asObject(valueAt(config, ['compilerOptions'])) ?? {};
  const base = resolve(dirname(configPath), asString(baseUrl) ?? '.');
  const targets = Object.entries(asObject(paths) ?? {}).flatMap(([pattern, written]) => {
    const [start = '', end] = pattern.split('*');
    const matches = end === undefined ? specifier === start : specifier.startsWith(start) && specifier.endsWith(end);
    const middle = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
    return matches
      ? asArray(written).map((target) =>
          resolve(
            base,
            (asString(target) ?? '').replace('*', () => middle),
          ),
        )
      : [];
  });
  const parent = asString(valueAt(config, ['extends']));
  const inherits = parent?.startsWith('.') && depth < MAX_EXTENDED_CONFIGS;
  return [
    ...targets,
    ...(baseUrl ? [resolve(base, specifier)] : []),
    ...(inherits ? aliased(specifier, resolve(dirname(configPath), parent!), project, depth + 1) : []),
  ];
}

/** Another package of the same workspace, in its source rather than its build. */
function inNeighbour(specifier: string, { folder: own, neighbours, jsonAt }: ProjectFacts): string[] {
  // An app usually stands in one folder of a workspace, and what it shares in `packages` beside that.
  const shortName = specifier.split('/')[specifier.startsWith('@') ? 1 : 0] ?? '';
  return [...neighbours, join(own, '..', '..', 'packages', shortName)].flatMap((folder) => {
    const name = asString(valueAt(jsonAt(join(folder, 'package.json')), ['name']));
    if (name === undefined || !`${specifier}/`.startsWith(`${name}/`)) return [];
    const inner = specifier.slice(name.length);
    return [join(folder, 'src', inner), join(folder, inner)];
  });
}
